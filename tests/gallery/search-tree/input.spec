# Whether a tree is a binary search tree without equal values.
function isValidBST
let n: 1..1e4
root: bintree[-2^31..2^31-1; n]
