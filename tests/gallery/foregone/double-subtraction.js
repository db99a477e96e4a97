const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
for (let i = 1; i < lines.length; i++) {
  const a = lines[i].replace(/4/g, "3");
  console.log(`Case #${i}: ${a} ${Number(lines[i]) - Number(a)}`);
}
