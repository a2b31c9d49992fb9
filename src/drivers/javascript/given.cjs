// Tells what an input is given, by the language and the prelude, from what the program defines.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const vm = require("node:vm");

/** Each file has its own. */
const COMMON_JS = ["module", "exports", "require"];
const RELATIVE_PATH = /["'`]\.\.?\//;

/**
 * @typedef {import("./input.cjs").Input} Input
 * @typedef {import("./load.cjs").Loaded} Loaded
 * @typedef {Map<string, unknown>} Values
 */

/**
 * The values of those of the input's names that a scope has.
 * @param {Input} input
 * @param {(code: string) => unknown} evaluate
 * @returns {Values}
 */
function valuesIn(input, evaluate) {
  const values = new Map();
  for (const name of input.names.filter((one) => !COMMON_JS.includes(one))) {
    try {
      values.set(name, evaluate(`({ ${name} }).${name}`));
    } catch {
      // It is a keyword, or not defined.
    }
  }
  return values;
}

/**
 * To be called before the program is loaded.
 * @param {Input} input
 */
function givenValues(input) {
  return valuesIn(input, (code) => vm.runInThisContext(code));
}

/**
 * The input's names that the program has defined or changed.
 * @param {Values} present
 * @param {Values} given
 */
function ownNames(present, given) {
  return [...present.keys()].filter((name) => !given.has(name) || !Object.is(present.get(name), given.get(name)));
}

/**
 * The input's code, with the given values of the names that the program has used for its variables.
 * @param {Input} input
 * @param {Values} given
 * @param {Loaded} entry
 */
function withGivenValues(input, given, entry) {
  const present = valuesIn(input, entry.evaluate);
  const variables = ownNames(present, given).filter((name) => given.has(name) && typeof present.get(name) !== "function");
  const kept = variables.filter((name) => !input.assigned.includes(name) && fs.readFileSync(entry.file).includes(name));
  // An input that names nothing else is asking for those very variables.
  if (kept.length === 0 || kept.length === present.size) return input.code;
  Reflect.set(globalThis, "jurorGiven", Object.fromEntries(given));
  return `{ let { ${kept.join(", ")} } = jurorGiven; ${input.code} }`;
}

/**
 * Whether the input throws the same error with stand-ins for all that the program defines, and before it uses one.
 * @param {Input} input
 * @param {Error} error
 * @param {Values} given
 * @param {Loaded} entry
 */
async function failsAlone(input, error, given, entry) {
  // By these it could reach the program.
  if (RELATIVE_PATH.test(input.code) || input.names.includes("module") || input.names.includes("exports")) return false;
  let isUsed = false;
  const use = () => {
    isUsed = true;
    throw new Error("the program is used");
  };
  const standIn = new Proxy(class {}, { apply: use, construct: use, get: use, set: use, has: use });
  const names = ownNames(valuesIn(input, entry.evaluate), given);
  for (const name of names) Reflect.set(globalThis, name, standIn);
  try {
    const evaluate = vm.compileFunction("return eval(jurorCode);", ["jurorCode", "require", ...names]);
    await evaluate(input.code, createRequire(entry.file), ...names.map(() => standIn));
    return false;
  } catch (again) {
    return !isUsed && String(again) === String(error);
  }
}

module.exports = { failsAlone, givenValues, withGivenValues };
