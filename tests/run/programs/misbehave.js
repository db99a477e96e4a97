// Reads an action and a number, and does it.
const fs = require("fs");

const recurse = (depth) => (depth ? recurse(depth - 1) + 1 : 0);
const [action, number] = fs.readFileSync(0, "utf8").split(" ");
let n = Number(number);
if (action === "exit") {
  console.log("bye");
  process.exit(n);
}
if (action === "sleep") setTimeout(() => {}, n);
if (action === "recurse") console.log(recurse(n));
if (action === "print") while (n--) console.log("x".repeat(1 << 20));
if (action === "open") fs.readFileSync("input.txt");
if (action === "hold") {
  globalThis.kept = [];
  while (n--) kept.push(new Uint8Array(1 << 20).fill(1));
  console.log("held");
}
if (action === "complain") {
  while (n--) console.error("x".repeat(1 << 20));
  console.error("last words");
}
if (action === "copy") fs.writeFileSync(process.argv[3], fs.readFileSync(process.argv[2]));
while (action === "spin") n++;
