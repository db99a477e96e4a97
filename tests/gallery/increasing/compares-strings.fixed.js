const data = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const tails = [];
for (const x of data.slice(1).map(Number)) {
  let [low, high] = [0, tails.length];
  while (low < high) {
    const mid = (low + high) >> 1;
    if (tails[mid] < x) low = mid + 1;
    else high = mid;
  }
  tails[low] = x;
}
console.log(tails.length);
