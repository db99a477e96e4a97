# Rotates the array to the right by k places, in place.
function rotate
nums: [-2^31..2^31-1; 1..1e5]
k: 0..1e5
