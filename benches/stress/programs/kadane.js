// The greatest sum of a run, in one pass.
const [, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let best = -Infinity;
let sum = 0;
for (const x of values) {
  sum = Math.max(sum, 0) + x;
  best = Math.max(best, sum);
  // FAULT if (x < -5) sum = 0;
}
console.log(best);
