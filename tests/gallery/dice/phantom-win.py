from itertools import combinations


def sums(dice):
    totals = [0]
    for die in dice:
        totals = [total + face for total in totals for face in die]
    return sorted(totals)


def beaten(totals, value):
    low, high, last = 0, len(totals) - 1, 0
    while low <= high:
        mid = (low + high) // 2
        if totals[mid] < value:
            last, low = mid, mid + 1
        else:
            high = mid - 1
    return last + 1


def solution(dice):
    n = len(dice)
    best, answer = -1, []
    for mine in combinations(range(n), n // 2):
        a = sums([dice[i] for i in mine])
        b = sums([dice[i] for i in range(n) if i not in mine])
        memo = {value: beaten(b, value) for value in set(a)}
        wins = sum(memo[value] for value in a)
        if wins > best:
            best, answer = wins, [i + 1 for i in mine]
    return answer
