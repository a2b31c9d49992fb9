// Loads a JavaScript program, evaluates one input in its scope, and reports the value.
//
// This runs in the sandbox and never sees an answer. src/engine/call/report.rs describes the report,
// and src/toolchain/call_driver.rs the list of files.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { inspect, types } = require("node:util");
const vm = require("node:vm");
const { failsAlone, givenValues, withGivenValues } = require("./given.cjs");
const { readInput } = require("./input.cjs");
const { load, lookUp, namelessExport, withoutCopies } = require("./load.cjs");
const { NotPlainError, notation } = require("./notation.cjs");

const INPUT_FILE = ".juror-input";
const REPORT_FILE = ".juror-report";
const BUILD_FOLDER = path.dirname(__dirname);
// A file may fail at many places, and the call's own error has to stay in sight.
const MOST_OTHER_ERRORS_SHOWN = 2;
/** What `process.exit` throws here. */
const EXIT = Symbol("exit");

const reportDescriptor = fs.openSync(REPORT_FILE, "w");
const exit = process.exit.bind(process);
/**
 * The errors that the call did not throw itself.
 * @type {unknown[]}
 */
const otherErrors = [];

/** @param {string} word */
function report(word, text = "") {
  fs.writeFileSync(reportDescriptor, `${word} ${text.replaceAll("\n", " ")}\n`);
}

/**
 * The files of the build that have this role.
 * @param {string} role
 */
function filesOf(role) {
  const items = fs.readFileSync(path.join(__dirname, "files"), "utf8").split("\0");
  const own = items.filter((item) => item.startsWith(`${role} `));
  return own.map((item) => path.join(BUILD_FOLDER, item.slice(role.length + 1)));
}

/**
 * The lines of a stack trace that lie in the program or the prelude.
 * @param {Error} error
 */
function ownFrames(error) {
  const frames = withoutCopies(String(error.stack)).split("\n");
  return frames.filter((line) => /^\s+at /.test(line) && line.includes(BUILD_FOLDER) && !isDriverFrame(line));
}

/** @param {string} line */
function isDriverFrame(line) {
  const isInDriver = line.includes(__dirname) && !line.includes(path.join(__dirname, "prelude"));
  return isInDriver || line.includes("eval at ") || line.includes("jurorScope");
}

/** @param {unknown} error */
function show(error) {
  const lines = types.isNativeError(error)
    ? [`${error.name}: ${error.message.split("\nRequire stack:")[0]}`, ...ownFrames(error)]
    : [`Uncaught ${inspect(error)}`];
  fs.writeFileSync(2, `${lines.join("\n")}\n`);
}

/** @param {unknown} error */
function noteError(error) {
  if (error !== EXIT && otherErrors.length < MOST_OTHER_ERRORS_SHOWN) otherErrors.push(error);
}

/** @param {unknown} error */
function noteLoadError(error) {
  if (error !== EXIT) report("load-error");
  noteError(error);
}

/**
 * Ends the run. The program's timers and exit handlers have no say any more.
 * @param {number} status
 */
function end(status) {
  otherErrors.forEach(show);
  process.removeAllListeners("exit");
  exit(status);
}

/**
 * The name that the input itself, and not the program, failed to find.
 * @param {unknown} error
 */
function absentName(error) {
  if (!types.isNativeError(error) || error.name !== "ReferenceError" || ownFrames(error).length > 0) return undefined;
  return error.message.match(/^(\S+) is not defined$/)?.[1];
}

/** Whether they all ran to their end. Their declarations are global, so that a program may declare the same names. */
function runPreludes() {
  for (const file of filesOf("prelude")) {
    report("prelude");
    const own = { exports: {} };
    const commonJs = { require: createRequire(path.join(BUILD_FOLDER, "prelude")), module: own, exports: own.exports };
    Object.assign(globalThis, commonJs);
    try {
      vm.runInThisContext(fs.readFileSync(file, "utf8"), { filename: file });
    } catch (error) {
      // A syntax error has its place before its message.
      const isPlaced = types.isNativeError(error) && error.name === "SyntaxError";
      if (isPlaced) fs.writeFileSync(2, `${String(error.stack).split("\n")[0]}\n`);
      show(error);
      return false;
    }
    Object.assign(globalThis, own.exports);
  }
  return true;
}

/**
 * Makes global what the input names and the entry does not declare: its exports, and what the author's other files have.
 * @param {import("./input.cjs").Input} input
 * @param {import("./load.cjs").Loaded} entry
 */
async function borrowNames(input, entry) {
  let absent = input.names.filter((name) => !borrow(entry, name));
  for (const file of filesOf("other")) {
    const source = fs.readFileSync(file, "utf8");
    if (!input.called.some((name) => absent.includes(name) && source.includes(name))) continue;
    const other = await load(file, noteLoadError);
    absent = absent.filter((name) => !borrow(other, name));
  }
  const [name, ...more] = input.called.filter((called) => absent.includes(called));
  const nameless = namelessExport(entry);
  if (name !== undefined && more.length === 0 && nameless) Reflect.set(globalThis, name, nameless);
}

/**
 * Whether the file has the name.
 * @param {import("./load.cjs").Loaded} loaded
 * @param {string} name
 */
function borrow(loaded, name) {
  const value = lookUp(loaded, name);
  return value !== undefined && Reflect.set(globalThis, name, value);
}

/**
 * If the input would use nothing of the program, the built-in function that the program was to write anew.
 * @param {import("./input.cjs").Input} input
 * @param {Map<string, unknown>} builtins What its names meant before anything was loaded.
 */
function loneBuiltin(input, builtins) {
  const usesProgram = input.names.some((name) => !Object.is(Reflect.get(globalThis, name), builtins.get(name)));
  return !usesProgram && input.called.every((name) => builtins.get(name)) ? input.called[0] : undefined;
}

/** @param {unknown} value */
function reportValue(value) {
  try {
    report("value", notation(value));
  } catch (error) {
    if (!(error instanceof NotPlainError)) throw error;
    report("not-plain", error.message);
  }
}

/** Returns the exit status. */
async function run() {
  let input;
  try {
    input = readInput(fs.readFileSync(INPUT_FILE, "utf8"));
  } catch (error) {
    report("bad-input", /** @type {Error} */ (error).message);
    return 0;
  }
  fs.rmSync(INPUT_FILE);
  const builtins = new Map(input.names.map((name) => [name, Reflect.get(globalThis, name)]));
  if (!runPreludes()) return 1;
  const given = givenValues(input);

  report("loading");
  const entry = await load(filesOf("entry")[0], noteLoadError);
  await borrowNames(input, entry);
  const builtin = loneBuiltin(input, builtins);
  if (builtin !== undefined) {
    report("absent", builtin);
    return 0;
  }
  report("calling");
  try {
    reportValue(await entry.evaluate(withGivenValues(input, given, entry)));
  } catch (error) {
    const absent = absentName(error);
    if (absent !== undefined) {
      report("absent", absent);
    } else if (error !== EXIT) {
      show(error);
      const isOutside = types.isNativeError(error) && ownFrames(error).length === 0;
      if (isOutside && (await failsAlone(input, error, given, entry))) {
        report("failing-input", String(error).split("\n")[0]);
      }
      return 1;
    }
  }
  return 0;
}

process.exit = () => {
  throw EXIT;
};
process.on("uncaughtException", noteError);
process.on("unhandledRejection", noteError);
// Nothing is left to run, and `run` still waits.
process.on("beforeExit", () => {
  report("unsettled");
  end(otherErrors.length > 0 ? 1 : 0);
});
run().then(end, (error) => {
  show(error);
  end(1);
});
