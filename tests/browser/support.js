// A folder to run juror in, and a browser to open its reports.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/juror");

export class Folder {
  root = mkdtempSync(join(tmpdir(), "juror-browser-"));

  path = (name) => join(this.root, name);
  url = (name) => pathToFileURL(this.path(name)).href;
  remove = () => rmSync(this.root, { recursive: true });

  read = (name) => readFileSync(this.path(name), "utf8");
  copyFromRepository = (name, target = name) => cpSync(join(repository, name), this.path(target), { recursive: true });

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  juror(line, status = 0) {
    const env = { ...process.env, XDG_CACHE_HOME: this.path(".cache") };
    const ran = spawnSync(binary, line.split(" "), { cwd: this.root, env, encoding: "utf8" });
    if (ran.status !== status) throw new Error(`juror ${line}: ${ran.error ?? ran.status}\n${ran.stdout}${ran.stderr}`);
  }

  /** Starts `juror mark`. `stop` sends it a signal, and gives its exit code. */
  async serve(options = "") {
    const words = `mark ${options}`.trim().split(" ");
    const server = spawn(binary, words, { cwd: this.root, stdio: ["ignore", "pipe", "ignore"] });
    const exit = once(server, "exit");
    const [printed] = await Promise.race([once(server.stdout, "data"), exit]);
    assert.match(String(printed), /^http:\/\/127\.0\.0\.1:\d+\/\w{32}\/\n$/);
    const stop = async (signal) => (server.kill(signal), (await exit)[0]);
    return { address: String(printed).trim(), stop };
  }
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives a function that defines a test of one page. Every such test also fails
 * on a console error, a dialog, or a request for anything but the page. */
export const visitor = (folder, browser) => (title, file, hash, steps) => {
  test(title, async () => {
    const page = await browser().newPage();
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => (trouble.push("a dialog"), dialog.dismiss()));
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
    try {
      await page.goto(folder.url(file) + hash);
      await steps(page);
    } finally {
      await page.close();
      assert.deepEqual(trouble, []);
    }
  });
};

export const texts = async (page, selector) => {
  await page.locator(selector).first().waitFor();
  return page.locator(selector).allTextContents();
};
