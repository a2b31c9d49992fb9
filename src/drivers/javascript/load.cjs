// Runs a program's file, and keeps a way into its scope, so that it need not export anything.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

// The first statement of every file that is loaded here. src/toolchain/call_driver.rs gives it to ES modules.
const OPEN_SCOPE = "globalThis.jurorScope = (jurorCode) => eval(jurorCode);";
// It also puts this before the name of an ES module's copy that has the statement.
const COPY_PREFIX = "__call__.";
const STRICT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/;

/**
 * @typedef {object} Loaded
 * @property {(code: string) => unknown} evaluate Runs code in the file's scope.
 * @property {unknown} exports
 * @property {string} file
 */

/**
 * If the file throws, what it has defined until then stays, and so do all its function declarations.
 * @param {string} file
 * @param {(error: unknown) => void} onError
 * @returns {Promise<Loaded>}
 */
async function load(file, onError) {
  Reflect.set(globalThis, "jurorScope", eval);
  const script = file.endsWith(".mjs") ? undefined : compileScript(file);
  const own = { exports: {}, id: file, filename: file, parent: module };
  try {
    if (script) {
      script.call(own.exports, own.exports, createRequire(file), own, file, path.dirname(file));
    } else {
      const copy = path.join(path.dirname(file), `${COPY_PREFIX}${path.basename(file)}.mjs`);
      own.exports = await import(pathToFileURL(copy).href);
    }
  } catch (error) {
    onError(error);
  }
  return { evaluate: Reflect.get(globalThis, "jurorScope"), exports: own.exports, file };
}

/**
 * The file as a CommonJS function, unless it has the syntax of an ES module.
 * @param {string} file
 * @returns {Function | undefined}
 */
function compileScript(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  const start = `${STRICT.test(source) ? '"use strict"; ' : ""}${OPEN_SCOPE}\n`;
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  try {
    return vm.compileFunction(start + source, parameters, {
      filename: file,
      lineOffset: -1,
      importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    });
  } catch {
    return undefined;
  }
}

/**
 * What a file declares or exports under a name. `undefined` if nothing.
 * @param {Loaded} loaded
 * @param {string} name
 * @returns {unknown}
 */
function lookUp(loaded, name) {
  const main = mainExport(loaded);
  for (const holder of [loaded.exports, main]) {
    if (Object.prototype.propertyIsEnumerable.call(holder ?? {}, name)) return Reflect.get(Object(holder), name);
  }
  if (typeof main === "function" && main.name === name) return main;
  try {
    return loaded.evaluate(name);
  } catch {
    return undefined;
  }
}

/**
 * The function without a name that is all that a file exports, if there is one.
 * @param {Loaded} loaded
 */
function namelessExport(loaded) {
  const main = mainExport(loaded);
  return typeof main === "function" && ["", "default"].includes(main.name) ? main : undefined;
}

/**
 * @param {Loaded} loaded
 * @returns {unknown}
 */
function mainExport(loaded) {
  return Object(loaded.exports).default ?? loaded.exports;
}

/**
 * A stack trace with the names of the files in place of their copies'.
 * @param {string} trace
 */
function withoutCopies(trace) {
  return trace.replace(/__call__\.([^/\n]+)\.mjs/g, "$1").replaceAll("file://", "");
}

module.exports = { load, lookUp, namelessExport, withoutCopies };
