def coinChange(coins, amount):
    reached, steps = {0}, 0
    while reached and amount not in reached:
        reached = {total + coin for total in reached for coin in coins if total + coin <= amount}
        steps += 1
    return steps if reached else -1
