const data = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(data[0]);
const adjacent = Array.from({ length: n + 1 }, () => []);
for (let i = 1; i < 2 * n - 1; i += 2) {
  adjacent[data[i]].push(Number(data[i + 1]));
  adjacent[data[i + 1]].push(Number(data[i]));
}
const order = [[1, 0]];
for (const [u, parent] of order) {
  for (const v of adjacent[u]) if (v !== parent) order.push([v, u]);
}
const height = Array(n + 1).fill(0);
let best = 0;
for (const [u, parent] of order.slice(1).reverse()) {
  if (parent === 1) best = Math.max(best, height[parent] + height[u] + 1);
  height[parent] = Math.max(height[parent], height[u] + 1);
}
console.log(best);
