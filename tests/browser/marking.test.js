import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { Folder, launch, texts } from "./support.js";

const NAMES = ["ada", "boris", "chen", "dora", "emil", "grace"];
const FOR_MARKING = ["reports", "config.toml", "export.csv"];
const bundled = new Folder();
let browser;

before(async () => {
  bundled.copyFromRepository("testdata");
  bundled.copyFromRepository("config.toml");
  const rows = NAMES.map((name, at) => `${name},${at + 1},A,\n`).join("");
  bundled.write("export.csv", `Student,ID,Section,Homework (2)\nPoints Possible,,,20\n${rows}`);
  bundled.juror("grade");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  bundled.remove();
});

/** Defines a test on a class of its own, by default the bundled one. It fails on a script error or a dialog. */
function marking(title, steps, { options = "", prepare } = {}) {
  test(title, async () => {
    const folder = new Folder();
    if (prepare) prepare(folder);
    else for (const name of FOR_MARKING) cpSync(bundled.path(name), folder.path(name), { recursive: true });
    const [context, servers, trouble] = [await browser.newContext(), [], []];
    context.on("weberror", (error) => trouble.push(error.error().message));
    context.on("dialog", (dialog) => (dialog.type() === "beforeunload" || trouble.push("a dialog"), dialog.accept()));
    const serve = async () => servers[servers.push(await folder.serve(options)) - 1];
    async function open(address) {
      const page = await context.newPage();
      await page.goto(address);
      return page;
    }
    try {
      const server = await serve();
      await steps({ folder, server, serve, open, page: await open(server.address) });
    } finally {
      await context.close();
      for (const server of servers) await server.stop("SIGKILL");
      folder.remove();
    }
    assert.deepEqual(trouble, []);
  });
}

const showing = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();
const says = (page, text) => page.getByText(text).first().waitFor();
const isSaved = (page) => page.locator(".status.saved").waitFor();

/** Enter answers a refusal only after the time that it takes to read one. */
const readRefusal = (page) => page.waitForTimeout(1000);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The cells under `description` in the rows for Jenga. */
const descriptions = (folder) =>
  folder
    .read("reports/marks.csv")
    .split("\n")
    .filter((row) => row.includes(",jenga,"))
    .map((row) => row.split(",")[4])
    .join();

marking(
  "the keyboard takes the bundled class from pending to a filled gradebook",
  async ({ folder, server, page }) => {
    await showing(page, "ada");
    await says(page, "Each level is three bits");
    await says(page, "5 to mark");
    assert.equal((await texts(page, ".as-keyword"))[0], "#include");
    await press(page, "f", "l", "ArrowDown", "Enter");
    await page.keyboard.type("Say why");
    await press(page, "Tab", ..."0.5", "Enter");
    await says(page, "9.5 of 10 points");
    await press(page, "n");

    await showing(page, "boris");
    await says(page, "No document was handed in");
    await page.keyboard.type("0\nn");
    await showing(page, "chen");
    await page.keyboard.type("0\ncPlease add a description.\nn");
    await showing(page, "dora");
    await page.keyboard.type("o1,5\nn");
    await showing(page, "grace");
    await page.keyboard.type("2\nl\nSay");
    await press(page, "ArrowDown", "Enter");
    await says(page, "6.5 of 10 points");

    await press(page, "Tab", "Enter");
    await page.getByRole("button", { name: "Change all 2 uses" }).waitFor();
    await press(page, "Tab", "1", "Enter");
    await says(page, "6 of 10 points");
    await says(page, "All marked, and the reports are written");
    const filled = folder.read("reports/gradebook.csv").trim().split("\n").slice(2);
    assert.deepEqual(
      filled.map((row) => row.split(",")[3]),
      ["19", "7.5", "6.5", "1.5", "10", "16"],
    );
    assert.match(
      folder.read("reports/feedback/ada.txt"),
      /2 \| #include <stdio.h>\n +\^ Say why \(1 off description\)/,
    );
    assert.match(folder.read("reports/feedback/chen.txt"), /comment: Please add a description\./);

    await page.getByRole("link", { name: "Overview" }).click();
    await showing(page, "Grades");
    assert.match(await page.textContent("tbody"), /grace16/);
    assert.equal(await server.stop("SIGINT"), 0);
  },
  { options: "--gradebook export.csv" },
);

marking("a killed server loses nothing that was shown as saved", async ({ folder, server, serve, open, page }) => {
  await showing(page, "ada");
  await page.keyboard.type("1.5\nn");
  await showing(page, "boris");
  await page.keyboard.type("wToo short\n");
  await isSaved(page);
  await server.stop("SIGKILL");

  await page.keyboard.type("1\n");
  await says(page, "juror does not answer");
  await page.locator(".failure", { hasText: "Not saved" }).waitFor();
  await press(page, "n");
  await says(page, "press Enter to save it");
  assert.equal(await page.textContent("h1"), "boris");
  assert.equal(descriptions(folder), "1.5,,,,,");

  const again = await open((await serve()).address);
  await showing(again, "boris");
  await says(again, "Too short");
  await press(again, "k");
  await says(again, "9.5 of 10 points");
});

marking("an edit in a spreadsheet is not overwritten unasked", async ({ folder, page }) => {
  await showing(page, "ada");
  await page.keyboard.type("2");
  folder.write(
    "reports/marks.csv",
    folder.read("reports/marks.csv").replace(/^((?:ada|chen),jenga,.*?override 10,)/gm, "$10.5"),
  );
  await press(page, "Enter");
  await says(page, 'was changed elsewhere, and is now "0.5"');
  assert.equal(descriptions(folder), "0.5,,0.5,,,");

  await readRefusal(page);
  await press(page, "Enter");
  await says(page, "Saved, was 0.5");
  assert.equal(descriptions(folder), "2,,0.5,,,");
});

marking("an edit in another tab is not overwritten, and shows up", async ({ folder, server, open, page }) => {
  await showing(page, "ada");
  await page.keyboard.type("2");
  const other = await open(server.address);
  await showing(other, "ada");
  await other.keyboard.type("1\ncFrom the other tab\n");
  await says(other, "9 of 10 points");

  await press(page, "Enter");
  await says(page, 'was changed elsewhere, and is now "1"');
  await press(page, "Escape");
  assert.equal(await page.getByLabel("description").inputValue(), "1");
  await page.waitForFunction(() => document.querySelector("textarea").value === "From the other tab");
  assert.equal(descriptions(folder), "1,,,,,");
});

marking("marks that an older copy of the sheet has undone are named", async ({ folder, page }) => {
  await showing(page, "ada");
  const older = folder.read("reports/marks.csv");
  await page.keyboard.type("1.5\n");
  await isSaved(page);
  folder.write("reports/marks.csv", older);
  assert.deepEqual(await texts(page, ".undone li"), ['ada, jenga: `description` was "1.5", and is gone']);
  assert.equal(await page.textContent(".status"), "");
  await page.keyboard.type("1.5\n");
  await page.locator(".undone").waitFor({ state: "detached" });
});

marking("a refusal that a broken sheet caused goes when the sheet is mended", async ({ folder, page }) => {
  await showing(page, "ada");
  const sound = folder.read("reports/marks.csv");
  folder.write("reports/marks.csv", sound.replace(/^(chen,jenga,.*?override 10,)/m, "$1lots"));
  await page.keyboard.type("1\n");
  await page.locator(".failure", { hasText: "lots" }).waitFor();
  folder.write("reports/marks.csv", sound);
  await says(page, "Not saved yet");
  await readRefusal(page);
  await press(page, "Enter");
  await says(page, "9 of 10 points");
});

marking("Enter and Escape reach a comment that was refused", async ({ page }) => {
  await showing(page, "ada");
  await page.keyboard.type("wVague");
  await press(page, "Tab", "x", "Enter");
  await says(page, "is not a number");
  await press(page, "Enter");
  await page.locator(".wording textarea:focus").waitFor();
  await press(page, "Enter");
  await page.locator(".wording textarea:focus").waitFor();
  await page.locator("h1").click();
  await press(page, "Escape");
  assert.equal(await page.locator(".wording").count(), 0);
  assert.equal(await page.textContent(".status"), "");
});

marking("marked work leads back to its screen, where an override sets the marks aside", async ({ server, page }) => {
  await showing(page, "ada");
  await page.keyboard.type("2\nwVague");
  await press(page, "Tab", "1", "Enter");
  await says(page, "− 1 = 1");
  await page.keyboard.type("o7\n");
  await says(page, "7 of 10 points");
  assert.deepEqual(await texts(page, ".field small"), ["overridden", "overridden"]);
  await page.goto(`${server.address}#/submission/jenga/ada`);
  await page.getByRole("link", { name: "Change the marks" }).click();
  assert.equal(await page.getByLabel("Override").inputValue(), "7");
});

function writeSum(folder, settings) {
  folder.write("sum/1.in", "1 2\n");
  folder.write("sum/1.ans", "3\n");
  folder.write("sum/problem.toml", settings);
}

function classWithThreeItems(folder) {
  const item = (name, more = "") => `[[rubric]]\nname = "${name}"\npoints = 5\n${more}\n`;
  writeSum(folder, item("design") + item("style") + item("lint", 'command = "no-such-linter"'));
  for (const name of ["ada", "bob"]) folder.write(`class/${name}/sum.sh`, "echo 3\n");
  folder.juror("grade class -p sum");
}

const marksShown = (page) =>
  page.locator(".field input").evaluateAll((inputs) => inputs.map((one) => one.value).join());

marking(
  "f leaves the item of a failed tool, and marks that are typed again go to the same items",
  async ({ page }) => {
    await showing(page, "ada");
    await says(page, /pending: .*no-such-linter/);
    await press(page, "f");
    await says(page, "11 of 16 points so far");
    await page.keyboard.type("3\n");
    await says(page, "14 of 16 points");
    await page.keyboard.type("1\n2\n");
    await says(page, "7 of 16 points");
    assert.equal(await marksShown(page), "1,2,3,");
    assert.equal(await page.textContent(".status"), "Saved, was 5");

    await page.keyboard.type("4\nn");
    await showing(page, "bob");
    await press(page, "k");
    await showing(page, "ada");
    assert.equal(await marksShown(page), "4,2,3,");
  },
  { prepare: classWithThreeItems },
);

marking(
  "a mark that is too high keeps the focus, and a space empties no mark",
  async ({ page }) => {
    await showing(page, "ada");
    await page.keyboard.type("15\n");
    await says(page, "is not a number from 0 to 5");
    await page.waitForFunction(() => document.activeElement.selectionStart === 0);
    await page.keyboard.type("1.5\n2\n3\n");
    await says(page, "7.5 of 16 points");
    await page.keyboard.type("1\n n");
    await showing(page, "bob");
    await press(page, "k");
    await says(page, "7 of 16 points");
    assert.equal(await marksShown(page), "1,2,3,");
  },
  { prepare: classWithThreeItems },
);

marking("an Enter that comes before a conflict can be read replaces nothing", async ({ folder, page }) => {
  await page.clock.install();
  await page.reload();
  await showing(page, "ada");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.type("2");
  folder.write("reports/marks.csv", folder.read("reports/marks.csv").replace(/^(ada,jenga,.*?override 10,)/m, "$11"));
  await press(page, "Enter");
  await says(page, "was changed elsewhere");
  await press(page, "Enter", "n");
  await says(page, "press Enter to save it");
  assert.equal(descriptions(folder), "1,,,,,");
});

marking(
  "a page that is loaded again shows the same student, or nobody",
  async ({ folder, page }) => {
    await showing(page, "ada");
    folder.write("class/aaron/sum.sh", "echo 3\n");
    folder.juror("grade class -p sum");
    await page.reload();
    await showing(page, "ada");
    rmSync(folder.path("class/ada"), { recursive: true });
    folder.juror("grade class -p sum");
    await page.reload();
    await says(page, "no longer in the class");
    await page.getByRole("link", { name: "Mark" }).click();
    await showing(page, "aaron");
  },
  { prepare: classWithThreeItems },
);

function classWithTeam(folder) {
  writeSum(folder, '[[rubric]]\nname = "design"\npoints = 5\n');
  folder.write("roster.csv", "name,team\nAda Lind,red\nBob Moss,red\n");
  folder.write("class/red/sum.sh", "echo 3 # By Ada Lind and Bob Moss\n");
  folder.juror("grade class -p sum --roster roster.csv");
}

marking(
  "a teammate's marks are named, and teammates' names are hidden too",
  async ({ page }) => {
    await showing(page, "Ada Lind");
    await page.keyboard.type("3\nj");
    await showing(page, "Bob Moss");
    await says(page, "Ada Lind has design 3.");
    await press(page, "h");
    await says(page, /Student \d has design 3\./);
    assert.doesNotMatch(await page.innerText("body"), /lind|moss/i);
  },
  { prepare: classWithTeam, options: "--roster roster.csv" },
);

marking("a mark that is typed before its work is shown goes to nobody", async ({ folder, page }) => {
  await showing(page, "ada");
  // Boris's work is held back until the mark is typed. A route is sure to apply only to a page that is loaded after it.
  await page.route("**/3/work", async (route) => {
    await page.keyboard.type("1.5\n");
    await route.continue();
  });
  await page.reload();
  await showing(page, "ada");
  await press(page, "n");
  await says(page, "typed before this work was shown");
  assert.equal(await page.textContent("h1"), "boris");
  assert.equal(descriptions(folder), ",,,,,");
});

marking("a request without the token, or from another origin, is refused", async ({ folder, server, open, page }) => {
  await showing(page, "ada");
  const { edition } = JSON.parse(await page.textContent("#marking"));
  const bare = await page.goto(new URL("/", server.address).href);
  assert.equal(bare.status(), 403);

  const elsewhere = createServer((_, response) => response.setHeader("content-type", "text/html").end("<p>Elsewhere"));
  await once(elsewhere.listen(0, "127.0.0.1"), "listening");
  try {
    const other = await open(`http://127.0.0.1:${elsewhere.address().port}/`);
    const target = `${server.address}${edition}/1/marks`;
    const body = JSON.stringify({ kind: "cell", field: "override", was: "", now: "0" });
    const attempt = (request) =>
      fetch(request.target, request).then(
        () => "answered",
        () => "refused",
      );
    const headers = { "content-type": "application/json" };
    assert.equal(await other.evaluate(attempt, { target }), "refused");
    assert.equal(await other.evaluate(attempt, { target, method: "POST", headers, body }), "refused");

    const answer = other.waitForResponse(target);
    await other.setContent(`<form method="post" action="${target}"><button>Send</button></form>`);
    await other.click("button");
    assert.equal((await answer).status(), 403);
    await says(other, "answers only its own page");
  } finally {
    elsewhere.close();
  }
  assert.equal(folder.read("reports/marks.csv"), bundled.read("reports/marks.csv"));
});

const SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>";

function classWithDocuments(folder) {
  writeSum(folder, '[[rubric]]\nname = "description"\npoints = 2\n');
  const own = "class/Adél Lind";
  folder.write(
    `${own}/adel_sum.sh`,
    "# By Adél LIND, AdelLind, alind, x1@example.org\nread a lind; echo $((a + lind))\n",
  );
  folder.write(
    `${own}/about.md`,
    `# Lind's sum\n\n**Adds**, [see](javascript:alert(3)) ![it](x.png)\n\n${SCRIPT}\n${">".repeat(5000)} deep`,
  );
  folder.write(`${own}/page.html`, `<p>Typed text</p>${SCRIPT}`);
  folder.write(`${own}/drawing.svg`, `<svg xmlns="http://www.w3.org/2000/svg">${SCRIPT}</svg>`);
  folder.write(`${own}/fake.pdf`, SCRIPT);
  folder.write(`${own}/notes.docx`, "PK");
  folder.write(`${own}/lindadel_12_myLindReport.txt`, "It adds.");
  folder.copyFromRepository("docs/report.png", `${own}/picture.png`);
  folder.write("class/Zed Moss/first.sh", "echo 3\n");
  folder.write("class/Zed Moss/second.sh", "echo 4\n");
  folder.juror("grade class -p sum", 3);
}

marking(
  "documents are shown, and stay inert",
  async ({ folder, page }) => {
    for (const address of [page.url(), `${folder.url("reports/index.html")}#/student/Adél Lind`]) {
      await page.goto(address);
      await showing(page, "Adél Lind");
      assert.equal(await page.textContent(".markdown strong"), "Adds");
      assert.ok((await page.textContent(".markdown")).includes(SCRIPT));
      assert.equal(await page.textContent(".prose.page"), "Typed text");
      await page.waitForFunction(() => document.querySelector(".picture").naturalWidth > 0);
      assert.match(await page.getAttribute("iframe", "src"), /\/\w{32}\.pdf#/);
      await page.getByText("drawing.svg").click();
      await says(page, "<svg xmlns");
      assert.equal(await page.locator("main script, main svg, .prose a, .prose img").count(), 0);
    }
  },
  { prepare: classWithDocuments },
);

marking(
  "a file that cannot be shown is downloaded under its name, and an override settles a JE",
  async ({ page }) => {
    const download = page.waitForEvent("download");
    await page.click('a[download="notes.docx"]');
    assert.equal((await download).suggestedFilename(), "notes.docx");
    await press(page, "n");
    await showing(page, "Zed Moss");
    await says(page, "An override settles it");
    await page.keyboard.type("2\n");
    await says(page, "2 of 3 points");
  },
  { prepare: classWithDocuments },
);

marking(
  "names are hidden in the page, its documents and its comments, but code is left as it is",
  async ({ page }) => {
    await page.getByRole("heading", { name: /^Student \d$/ }).waitFor();
    await page.getByLabel("Student", { exact: true }).selectOption("0");
    await says(page, "about.md");
    const text = (await page.innerText("body")) + (await page.title()) + page.url();
    assert.deepEqual(text.match(/ad[eé]l|lind|zed|moss|example/gi), ["lind", "lind"]);
    await page.locator("summary:has(.verdict)").click();
    await page.locator(".evidence").waitFor();
    assert.equal(await page.getByRole("link", { name: "How others did" }).count(), 0);
    await press(page, "h");
    await showing(page, "Adél Lind");
  },
  { prepare: classWithDocuments, options: "--hide-names" },
);

marking("the screen is no wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await showing(page, "ada");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
