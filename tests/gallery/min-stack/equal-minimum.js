const data = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const stack = [];
const least = [];
const out = [];
for (let i = 1; i < data.length; i++) {
  if (data[i] === "push") {
    const x = Number(data[++i]);
    stack.push(x);
    if (!least.length || x < least.at(-1)) least.push(x);
  } else if (data[i] === "min") {
    out.push(least.at(-1) ?? -1);
  } else if (stack.pop() === least.at(-1)) {
    least.pop();
  }
}
if (out.length) console.log(out.join("\n"));
