/**
 * @param {number[]} coins
 * @param {number} amount
 * @return {number}
 */
var coinChange = function (coins, amount) {
  const fewest = [0];
  for (let total = 1; total <= amount; total++) {
    fewest[total] = 1 + Math.min(...coins.filter((coin) => coin <= total).map((coin) => fewest[total - coin]));
  }
  return fewest[amount] === Infinity ? -1 : fewest[amount];
};
