import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Folder, launch, texts, visitor } from "./support.js";

const NAME = "<img src=x onerror=alert(1)> #?%&";
const folder = new Folder();
let browser;

/** A shell function of 32 lines that is another for each seed. */
function shellFunction(seed) {
  const lines = Array.from({ length: 30 }, (_, at) => `  total=$((total * ${seed * 100 + at} + ${seed}))\n`);
  return `step${seed}() {\n${lines.join("")}}\n`;
}

before(async () => {
  const [right, wrong] = ["read a b; echo $((a + b))\n", "echo '<b>7</b>'\n"];
  const [one, two, three] = [1, 2, 3].map(shellFunction);
  folder.write("sum/1.in", "1 2\n");
  folder.write("sum/1.ans", "3\n");
  folder.write("class/ada.sh", one + two + three + wrong);
  folder.write(`class/${NAME}.sh`, `# <script>alert(1)</script>\n${three}${two}${one}${wrong}`);
  folder.write("2025/old.sh", `# of last year\n${one}${two}${three}${right}`);
  for (const seed of [4, 5, 6, 7]) folder.write(`class/s${seed}.sh`, shellFunction(seed) + right);
  folder.juror("grade class -p sum --past 2025");
  folder.juror("grade class/s4.sh class/s5.sh -p sum --out apart");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  folder.remove();
});

const visit = visitor(folder, () => browser);
const COPY = `#/similarity/sum/${encodeURIComponent(NAME)}/ada`;

visit("the overview leads to ranked pairs and their cluster", "reports/index.html", "", async (page) => {
  await page.getByRole("link", { name: "3 pairs in sum" }).click();
  assert.deepEqual(await texts(page, ".clusters li small"), ["(3 pairs, 99% to 100%)"]);
  const pairs = await texts(page, ".card > .similar-pairs tbody th");
  assert.deepEqual(pairs, [`${NAME} and ada`, `${NAME} and 2025/old`, "ada and 2025/old"]);
  await page.getByRole("link", { name: "ada and 2025/old" }).click();
  assert.match((await texts(page, ".source-pane"))[1], /of last year/);
});

visit("a pair shows its rank, its wrong output and both sources as text", "reports/index.html", COPY, async (page) => {
  assert.match((await texts(page, "main"))[0], /Rank 1 of 21 pairs\. It stands out/);
  assert.deepEqual(await texts(page, "pre"), ["<b>7</b>\n"]);
  const unmarked = await texts(page, ".source-pane:first-child li:not(.passage)");
  assert.deepEqual(unmarked.slice(0, 4), ["# <script>alert(1)</script>", "}", "}", "}"]);
});

visit("choosing a passage shows its counterpart, also on a phone", "reports/index.html", COPY, async (page) => {
  for (const width of [1200, 360]) {
    await page.setViewportSize({ width, height: 700 });
    await page.getByRole("button", { name: "Passage 1" }).first().click();
    const counterpart = page.locator(".source-pane:last-child li.chosen").first();
    assert.equal(await counterpart.textContent(), "step3() {");
    const [line, pane] = [await counterpart.boundingBox(), await page.locator(".pane-files").last().boundingBox()];
    assert.ok(line.y >= pane.y - 5 && line.y < pane.y + pane.height);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
  }
});

visit("a class without copies is quiet", "apart/index.html", "", async (page) => {
  assert.equal(await page.locator(".notice").count(), 0);
  await page.getByRole("link", { name: "Similarity" }).click();
  await page.getByText("No pair stands out.").waitFor();
  assert.equal(await page.locator("table:visible").count(), 0);
});
