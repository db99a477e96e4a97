# No two dice are alike, and the best choice is unique: upsolve checks both apart from this file.
function solution
let n: 2..10 where n % 2 == 0
dice: [[1..100; 6]; n]
