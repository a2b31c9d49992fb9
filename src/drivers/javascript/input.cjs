// Reads a case's input: an expression, or statements of which the last is one.
"use strict";

const vm = require("node:vm");

const STRINGS_AND_COMMENTS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//g;
const NAME = /(?<![\p{ID_Continue}$]|[^.]\.)[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
const KEYWORDS = "true false null this new await const let var function if for while".split(" ");
const ENDS_IN_DECLARATION = /(?:^|[;\n])\s*(?:const|let|var)\s[^;\n]*[\s;]*$/;

/**
 * @typedef {object} Input
 * @property {string} code Gives the input's value, or a promise of it.
 * @property {string[]} names The words in it that may be variables.
 * @property {string[]} called Those of them that it calls.
 * @property {string[]} assigned Those of them that it gives a value.
 */

/**
 * Throws an error that says what is wrong with the input.
 * @param {string} source
 * @returns {Input}
 */
function readInput(source) {
  const bare = source.replace(STRINGS_AND_COMMENTS, " ");
  const code = codeOf(source);
  const found = [...bare.matchAll(NAME)].filter((name) => !KEYWORDS.includes(name[0]));
  if (found.length === 0) throw new Error("it calls nothing");
  if (ENDS_IN_DECLARATION.test(bare)) throw new Error("it does not end in an expression");
  if (/(?:^|[;\n])\s*console\.log\(.*\)[\s;]*$/.test(bare)) {
    throw new Error("the value of console.log(...) is always undefined; leave the console.log out");
  }
  const called = found.filter((name) => bare[name.index + name[0].length] === "(");
  const assigned = found.filter((name) => /^\s*=(?![=>])/.test(bare.slice(name.index + name[0].length)));
  return {
    // Python's words too, so that one input can serve both languages.
    code: `{ const True = true, False = false, None = null; ${code} }`,
    names: [...new Set(found.map((name) => name[0]))],
    called: [...new Set(called.map((name) => name[0]))],
    assigned: assigned.map((name) => name[0]),
  };
}

/** @param {string} source */
function codeOf(source) {
  const expression = `(async () => (${source.trimEnd().replace(/;$/, "")}\n))()`;
  if (syntaxError(expression) === undefined) return expression;
  const error = syntaxError(source);
  if (error !== undefined) throw new Error(error);
  return `${source}\n`;
}

/** @param {string} code */
function syntaxError(code) {
  try {
    new vm.Script(code, { filename: "input" });
    return undefined;
  } catch (error) {
    const { stack, message } = /** @type {Error} */ (error);
    const line = stack?.match(/^input:(\d+)/)?.[1] ?? "1";
    return `line ${Math.min(Number(line), code.trimEnd().split("\n").length)}: ${message}`;
  }
}

module.exports = { readInput };
