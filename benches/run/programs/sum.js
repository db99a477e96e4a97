const [, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(numbers.reduce((a, b) => a + b));
