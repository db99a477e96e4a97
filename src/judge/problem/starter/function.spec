# The statement's constraints: one line for each argument of the function.
# Replace `nums`, then try `upsolve gen`.

function FUNCTION
nums: [-1e9..1e9; 1..1e5]       # a list of 1 to 100,000 integers

# More forms:
#   k: 1..len(nums)                        a bound that depends on another argument
#   s: /[a-z]{1,1000}/                     a string, as a regular expression
#   let n: 1..50                           a number that is not an argument
#   grid: [[0..1; n]; n]                   a matrix
#   edges: [(u v: 0..n-1); n-1] where tree(u, v)
#   head: linked[0..9; 0..100]             a ListNode
#   root: bintree[0..9; 0..100]            a TreeNode
