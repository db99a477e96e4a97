class Solution {
    public int coinChange(int[] coins, int amount) {
        int[] fewest = new int[amount + 1];
        Arrays.fill(fewest, 1, amount + 1, amount + 1);
        for (int total = 0; total < amount; total++) {
            for (int coin : coins) {
                if (total + coin <= amount) {
                    fewest[total + coin] = Math.min(fewest[total + coin], fewest[total] + 1);
                }
            }
        }
        return fewest[amount] > amount ? -1 : fewest[amount];
    }
}
