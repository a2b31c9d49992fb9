import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Folder, launch, texts, visitor } from "./support.js";

const folder = new Folder();
let browser;

// Four problems, of which the first has a mark by hand, and a class that is longer than a screen.
before(async () => {
  const problems = ["sum", "second-sum", "third-sum", "fourth-sum"];
  for (const problem of problems) {
    for (const [name, input, answer] of [
      ["sample/1", "1 2", 3],
      ["secret/easy", "2 2", 4],
      ["secret/hard", "9 9", 18],
    ]) {
      folder.write(`problems/${problem}/${name}-${problem}.in`, `${input}\n`);
      folder.write(`problems/${problem}/${name}-${problem}.out`, `${answer}\n`);
    }
    const sum = "read a b; echo $((a + b))";
    folder.write(`class/ada/${problem}.sh`, `${sum} # Ada's ${problem}\n`);
    folder.write(`class/bob/${problem}.sh`, problem === "second-sum" ? "echo 0\n" : `${sum}\n`);
    for (let number = 1; number <= 120; number++) folder.write(`class/s${number}/${problem}.sh`, `${sum}\n`);
  }
  folder.write("problems/sum/problem.toml", '[[rubric]]\nname = "description"\npoints = 2\n');
  folder.write("class/ada/about.txt", "It adds.\n");
  folder.write("class/cyd/second-sum.sh", "read a b; echo $(((a + b) % 10))\n");
  folder.juror("grade class -p problems");

  const record = JSON.parse(folder.read("reports/results.json"));
  const finding = (severity, problem, message) => ({ severity, problem, file: null, line: null, message, help: null });
  record.derivation.run_findings = [
    ...(record.derivation.run_findings ?? record.findings).filter((one) => one.severity === "note"),
    ...problems.map((problem) => finding("note", problem, "a routine note")),
    finding("warning", "sum", "a warning"),
  ];
  folder.write("reports/results.json", JSON.stringify(record));
  folder.juror("report reports");

  folder.write("roster.csv", "name\nada\nbob\neve\n");
  folder.write("few/ada/second-sum.sh", "read a b; echo $((a + b))\n");
  folder.write("few/bob/second-sum.sh", "echo 0\n");
  folder.juror("grade few -p problems/second-sum --roster roster.csv --out few-reports");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  folder.remove();
});

const visit = visitor(folder, () => browser);
const INDEX = "reports/index.html";
const showing = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();

visit(
  "pending work says how to mark it, with its documents or their absence",
  INDEX,
  "#/submission/sum/ada",
  async (page) => {
    assert.deepEqual(await texts(page, ".notice.warning code"), [
      "juror mark reports",
      "reports/marks.csv",
      "juror report reports/results.json --out reports",
    ]);
    assert.deepEqual(await texts(page, ".prose"), ["It adds.\n"]);
    await page.getByRole("link", { name: "Next: bob" }).click();
    assert.deepEqual(await texts(page, ".no-documents"), ["No document was handed in."]);
  },
);

visit("a student's page has all their work, and leads to the next", INDEX, "", async (page) => {
  await page.getByRole("link", { name: "ada", exact: true }).click();
  assert.equal((await texts(page, ".source")).filter((source) => source.includes("Ada's")).length, 4);
  assert.equal(await page.textContent(".points"), "8 of 10 points so far");
  await page.getByRole("link", { name: "Next: bob" }).click();
  await page.getByRole("link", { name: "Previous: ada" }).click();
  await showing(page, "ada");
});

visit("zeros and missing work are flagged, and the worst tests are named", INDEX, "", async (page) => {
  assert.deepEqual(await texts(page, ".lead .flag"), ["122 pending", "1 partly missing", "1 partly zero"]);
  const worst = await texts(page, '.card:has(h2:text-is("Tests failed most")) p');
  assert.equal(worst[0], "second-sum/secret/hard-second-sum2 of 123");
  await page.getByLabel("Filter").selectOption("partly zero");
  assert.deepEqual(await texts(page, "tbody th a"), ["bob"]);
});

visit("a total of zero is told from nothing handed in", "few-reports/index.html", "", async (page) => {
  assert.deepEqual(await texts(page, "tbody th"), ["evemissing", "bobzero", "ada"]);
});

visit("what needs action stands apart, and a note is given once", INDEX, "", async (page) => {
  const actions = await page.textContent('.card:has(h2:text-is("Needs action"))');
  assert.ok(actions.includes("sum: a warning") && !actions.includes("routine"), actions);
  await page.click(".notes > summary");
  const notes = (await texts(page, ".notes .notice")).filter((note) => note.includes("routine"));
  assert.deepEqual(notes, ["Note sum, second-sum, third-sum, fourth-sum: a routine note"]);
  assert.equal(await page.locator(".notes .notice", { hasText: "paired 3 cases" }).count(), 1);
  await page.getByRole("navigation").getByRole("link", { name: "third-sum" }).click();
  await showing(page, "third-sum");
  assert.equal(await page.getByText(/routine|paired/).count(), 0);
});

visit("Back returns to the same place in a table that was lengthened", INDEX, "", async (page) => {
  await page.getByRole("button", { name: "Show more" }).click();
  const link = page.getByRole("link", { name: "s115", exact: true });
  await link.focus();
  const place = await link.boundingBox();
  await page.keyboard.press("Enter");
  await showing(page, "s115");
  await page.goBack();
  await page.locator("a:focus", { hasText: "s115" }).waitFor();
  assert.ok(Math.abs((await link.boundingBox()).y - place.y) < 2);
});

visit("no table hides rows in a box, and a phone has the total in view", INDEX, "", async (page) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const total = page.locator("tbody .figure").first();
  await total.evaluate((cell) => cell.parentElement.scrollIntoView({ inline: "start" }));
  const { x, width } = await total.boundingBox();
  assert.ok(x > 0 && x + width <= 360, `${x} + ${width}`);
  assert.equal(await page.locator(".scroll").evaluate((box) => box.scrollHeight - box.clientHeight), 0);
});
