# The fewest coins that make the amount, or -1.
function coinChange
coins: [1..2^31-1; 1..12] where distinct(coins)
amount: 0..1e4
