// A folder to run juror in, and a browser to open its reports.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/juror");

export class Folder {
  root = mkdtempSync(join(tmpdir(), "juror-browser-"));

  path = (name) => join(this.root, name);
  url = (name) => pathToFileURL(this.path(name)).href;
  remove = () => rmSync(this.root, { recursive: true });

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  juror(line, status = 0) {
    const env = { ...process.env, XDG_CACHE_HOME: this.path(".cache") };
    const ran = spawnSync(binary, line.split(" "), { cwd: this.root, env, encoding: "utf8" });
    if (ran.status !== status) throw new Error(`juror ${line}: ${ran.error ?? ran.status}\n${ran.stdout}${ran.stderr}`);
  }
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
