function histogram(dice) {
  let counts = [1];
  for (const die of dice) {
    const next = Array(counts.length + 100).fill(0);
    counts.forEach((count, sum) => die.forEach((face) => (next[sum + face] += count)));
    counts = next;
  }
  return counts;
}

function solution(dice) {
  const n = dice.length;
  let best = -1;
  let answer = [];
  for (let mask = 0; mask < 1 << n; mask++) {
    const mine = [...dice.keys()].filter((i) => (mask >> i) & 1);
    if (mine.length * 2 !== n) continue;
    const a = histogram(mine.map((i) => dice[i]));
    const b = histogram(dice.filter((_, i) => !mine.includes(i)));
    let wins = 0;
    let below = 0;
    for (let sum = 0; sum < a.length; sum++) {
      wins += a[sum] * below;
      below += b[sum];
    }
    if (wins > best) [best, answer] = [wins, mine.map((i) => i + 1)];
  }
  return answer;
}
