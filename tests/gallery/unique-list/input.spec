# A sorted list with each value kept once.
function deleteDuplicates
let n: 0..300
head: linked[-100..100; n] where sorted(head)
