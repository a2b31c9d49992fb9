// Prints what a report of 1,000 contestants by 200 cases costs to write and to open.

import { readFileSync, statSync } from "node:fs";
import { Folder, launch } from "./support.js";

const [CONTESTANTS, CASES] = [1000, 200];
const folder = new Folder();
folder.write("sum/1.in", "1 2\n".repeat(50));
folder.write("sum/1.ans", "3\n".repeat(50));
folder.write("wrong.sh", `yes 4 | head -n 50\n${"# a line of source, to give it a usual length\n".repeat(50)}`);
folder.juror("grade wrong.sh -p sum --out seed");

const record = JSON.parse(readFileSync(folder.path("seed/results.json"), "utf8"));
const [[problem], [seed]] = [record.problems, record.submissions];
problem.cases = Array.from({ length: CASES }, (_, at) => ({
  ...problem.cases[0],
  name: `secret/${at}`,
  public: false,
}));
record.contestants = [];
record.submissions = Array.from({ length: CONTESTANTS }, (_, who) => {
  let failures = 0;
  const cases = problem.cases.map(({ name }, at) => {
    const run = { ...seed.cases[0], name, cpu_us: ((who + 1) * (at + 1) * 7919) % 900000 };
    if ((who + at * at) % 4 === 0) return { ...run, detail: ++failures <= 5 ? run.detail : undefined };
    return { ...run, verdict: "AC", message: undefined, detail: undefined, output_digest: undefined };
  });
  return { ...seed, contestant: `contestant ${who}`, cases };
});
folder.write("large.json", JSON.stringify(record));

async function timed(what, action) {
  const start = performance.now();
  await action();
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
}

await timed("juror report", () => folder.juror("report large.json --out reports"));
console.log(`index.html: ${(statSync(folder.path("reports/index.html")).size / 1e6).toFixed(1)} MB`);
const browser = await launch();
for (const view of ["", "problem/sum", "submission/sum/contestant%20500"]) {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  await timed(`opening #/${view}`, async () => {
    await page.goto(`${folder.url("reports/index.html")}#/${view}`);
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  });
  // Unlike the wall time, this hardly depends on what else is running.
  const { metrics } = await devtools.send("Performance.getMetrics");
  console.log(`  CPU time of the page: ${metrics.find(({ name }) => name === "ProcessTime").value.toFixed(2)} s`);
  await page.close();
}
await browser.close();
folder.remove();
