import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { Folder, launch, texts, visitor } from "./support.js";

const NAME = `<img src=x onerror=alert(1)> "#?%&`;
const MARKUP = "</script><!--<script>alert(2)</script><img src=x>";
const folder = new Folder();
let browser;

before(async () => {
  // The answer of secret/it's wrong is wrong.
  const cases = { "sample/1": ["1 2", "3"], "secret/2": ["5 7", "12"], "secret/it's wrong": ["20 20", "41"] };
  for (const [name, [input, answer]] of Object.entries(cases)) {
    folder.write(`sum/${name}.in`, `${input}\n`);
    folder.write(`sum/${name}.ans`, `${answer}\n`);
  }
  const sum = "read a b; echo $((a + b))";
  for (const name of ["ada", "bob", "cy", "dee", "Éva"]) folder.write(`class/${name}.sh`, `${sum} # ${name}\n`);
  folder.write("class/top.sh", "read a b; echo $((a + b + a / 20))\n");
  folder.write("class/zed.sh", "read a b; [ $a = 5 ] && exit 1; echo $((a + b))\n");
  folder.write("class/nil.sh", "read a b; [ $a = 1 ] && printf '3\\001\\n' || echo $((a + b))\n");
  folder.write(`class/${NAME}.sh`, `read a b; [ $a = 20 ] && echo 40 || echo '${MARKUP}' | tee /dev/stderr\n`);
  folder.juror("grade class -p sum --out graded");

  const record = JSON.parse(readFileSync(folder.path("graded/results.json"), "utf8"));
  const of = (name) => record.submissions.find((one) => one.contestant === name);
  of("ada").repeat = "juror grade class/ada.sh";
  delete of("bob").repeat;
  of("top").counterexample = { verdict: "WA", message: "", input: "40 1", answer: "41", output: "43", stderr: "" };
  record.submissions.push({
    ...of("cy"),
    contestant: "unlucky",
    verdict: "JE",
    score: null,
    test_score: null,
    cases: [],
  });
  folder.write("edited.json", JSON.stringify(record));
  folder.juror("report edited.json --out reports", 3);

  folder.write("sum/submissions/accepted/plain.sh", sum);
  folder.juror("verify sum --out checked", 1);

  folder.write("parts/problem.toml", "group_by_name = true\n[solution.'three.sh']\nscore = 2\ngroups = { 2 = 'AC' }");
  for (const [name, input, answer] of [
    ["1a", "1 2", "3"],
    ["2a", "2 1", "3"],
    ["2b", "2 2", "4"],
  ]) {
    folder.write(`parts/${name}.in`, `${input}\n`);
    folder.write(`parts/${name}.ans`, `${answer}\n`);
  }
  folder.write("parts/submissions/three.sh", "echo 3");
  folder.juror("verify parts --out subtasks", 1);
  browser = await launch();
});

after(async () => {
  await browser?.close();
  folder.remove();
});

const visit = visitor(folder, () => browser);
const INDEX = "reports/index.html";
const names = (page) =>
  page.locator("tbody th").evaluateAll((cells) => cells.map((cell) => cell.firstChild.textContent));

visit("unjudged work comes first and is no zero", INDEX, "", async (page) => {
  assert.match((await texts(page, "tbody tr"))[0], /^unluckynot judgedno scoreJE no score/);
  assert.match(await page.textContent(".columns"), /leaves out 1/);
  assert.match(await page.textContent("footer"), /Sandbox: \w+/);
});

visit("sorting goes both ways and stays in the link", INDEX, "", async (page) => {
  await page.getByRole("button", { name: "Total" }).click();
  assert.equal((await names(page)).at(-1), "top");
  await page.getByRole("button", { name: "Total" }).click();
  await page.reload();
  assert.equal((await names(page))[0], "top");
});

visit("names are searched and verdicts filtered", INDEX, "", async (page) => {
  await page.getByLabel("Search names").fill("eva");
  assert.deepEqual(await names(page), ["Éva"]);
  await page.getByLabel("Search names").fill("");
  await page.getByLabel("Filter").selectOption("RTE");
  assert.deepEqual(await names(page), ["zed"]);
});

visit("one click opens the first difference", INDEX, "", async (page) => {
  await page.locator("tr", { hasText: "nil" }).locator("td a").click();
  assert.deepEqual(await texts(page, "details[open] .diff mark"), ["3", "3\\x01"]);
});

visit("a failing case has its command, where there is one", INDEX, "#/submission/sum/ada", async (page) => {
  assert.deepEqual(await texts(page, ".command pre"), ["juror grade class/ada.sh --case 'sum/secret/it'\\''s wrong'"]);
  await page.goto(`${folder.url(INDEX)}#/submission/sum/bob`);
  await page.getByRole("heading", { name: "bob", exact: true }).waitFor();
  assert.equal(await page.locator(".command").count(), 0);
});

visit("a doubtful test is flagged, and like failures are grouped", INDEX, "#/problem/sum", async (page) => {
  assert.match(await page.textContent(".notice.warning"), /8 of 9 fail sum\/secret\/it's wrong/);
  const alike = await texts(page, '.card:has(h2:text-is("Same failures")) a');
  assert.deepEqual(alike.sort(), ["ada", "bob", "cy", "dee", "Éva"]);
  await page.locator(".notice.warning a").first().click();
  assert.deepEqual(await texts(page, "pre"), ["20 20\n", "41\n"]);
});

visit("submissions are grouped by their kind of hint", INDEX, "#/problem/sum", async (page) => {
  const group = '.card:has(h2:text-is("Causes")) .group';
  assert.deepEqual(await texts(page, `${group} h3`), ["1 submission prints an invisible character"]);
  assert.deepEqual(await texts(page, `${group} a`), ["nil"]);
});

visit("the teacher sees a counterexample", INDEX, "#/submission/sum/top", async (page) => {
  assert.deepEqual(await texts(page, "pre"), ["40 1", "41", "43"]);
});

visit("hostile text stays text", INDEX, "", async (page) => {
  await page.locator("tr", { hasText: "onerror" }).locator("td a").click();
  assert.ok((await texts(page, ".source"))[0].includes(MARKUP));
  assert.ok((await texts(page, "pre")).includes(`${MARKUP}\n`));
  assert.equal(await page.textContent("h1"), NAME);
  assert.equal(await page.locator("img, main script").count(), 0);
});

visit(
  "feedback is styled, inert and without script",
  `reports/feedback/${NAME.replace(/[<>"?]/g, "_")}.html`,
  "",
  async (page) => {
    assert.equal(await page.textContent("h1"), `Feedback for ${NAME}`);
    assert.ok((await texts(page, "pre")).includes(`${MARKUP}\n`));
    assert.equal(await page.locator("img, script").count(), 0);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).margin), "0px");
  },
);

visit("the keyboard leads through the grid to a case", INDEX, "#/problem/sum?search=zed", async (page) => {
  await page.getByLabel("Filter").focus();
  for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.match((await texts(page, "details[open] summary:focus"))[0], /^RTEsecret\/2/);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("details[open]").count(), 0);
});

visit("no view is wider than a phone", INDEX, "", async (page) => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const view of ["", "problem/sum", "case/sum/sample%2F1", "submission/sum/nil", "student/nil", "%broken"]) {
    await page.goto(`${folder.url(INDEX)}#/${view}`);
    await page.reload();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});

visit("verify sets expected against actual", "checked/index.html", "", async (page) => {
  assert.equal(await page.textContent("h1"), "Test set check: failed");
  assert.match((await texts(page, "tbody tr"))[0], /plain\.shACWAunexpected/);
  assert.match(await page.textContent(".notice.error"), /expected AC/);
});

visit("verify shows subtasks, which lead to their failures", "subtasks/index.html", "#/problem/parts", async (page) => {
  assert.deepEqual(await texts(page, ".subtasks thead th"), ["Solution", "Score /2", "1 /1", "2 /1"]);
  const [row] = await texts(page, ".subtasks tbody tr");
  assert.match(row, /^three\.sh1expected score 2AC 1 [\d.]+ m?sWA 0 [\d.]+ m?sexpected AC$/);
  await page.click(".subtasks td:last-child a");
  assert.match((await texts(page, "details[open] summary:focus"))[0], /^WA2b/);
});
