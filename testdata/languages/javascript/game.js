// Longest common subsequence, with tokens expanded to wildcards.
const ANY = "?".charCodeAt(0);

function commonLength(a, b) {
  const common = new Int32Array(b.length + 1);
  for (const x of a) {
    let diagonal = 0;
    for (let j = 0; j < b.length; j++) {
      const above = common[j + 1];
      const match = x === b[j] || x === ANY || b[j] === ANY;
      common[j + 1] = match ? diagonal + 1 : Math.max(above, common[j]);
      diagonal = above;
    }
  }
  return common[b.length];
}

const input = require("fs").readFileSync(0, "utf8");
const tokens = input.replace(/\D/g, "").length;
const [a, b] = input
  .split(/\s+/)
  .map((line) => Buffer.from(line.replace(/\d/g, (digit) => "?".repeat(Number(digit)))));
console.log(tokens + a.length + b.length - 2 * commonLength(a, b));
