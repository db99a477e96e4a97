# The cells of a matrix, clockwise from the top left.
function spiralOrder
let h: 1..10
let w: 1..10
matrix: [[-100..100; w]; h]
