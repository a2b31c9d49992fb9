// Writes a value as a literal. Only what a value holds counts: its `toJSON` and `toString` are never asked.
"use strict";

const { types } = require("node:util");

// A prelude may declare its own.
const { Array, JSON, Map, Object, Set, String } = globalThis;

// As in src/compare/value/parse.rs.
const DEEPEST_VALUE = 500;

/** A value has no notation. The message says what it is. */
class NotPlainError extends Error {}

/**
 * @param {unknown} value
 * @returns {string}
 */
function notation(value, depth = 0) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function" || typeof value === "symbol") throw new NotPlainError(`a ${typeof value}`);
  if (typeof value !== "object" || value === null) return String(value);
  if (depth === DEEPEST_VALUE) {
    throw new NotPlainError(`a value that holds itself, or is nested over ${DEEPEST_VALUE} deep`);
  }
  if (Array.isArray(value) || types.isTypedArray(value)) return `[${notations(value, depth)}]`;
  if (types.isSet(value)) return `new Set([${notations([...Set.prototype.values.call(value)], depth)}])`;
  if (types.isMap(value)) {
    const pairs = [...Map.prototype.entries.call(value)].map((pair) => `[${notations(pair, depth)}]`);
    return `new Map([${pairs.join(", ")}])`;
  }
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object") throw new NotPlainError(`an object of the type ${kind}`);
  const fields = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${notation(item, depth + 1)}`);
  return `{${fields.join(", ")}}`;
}

/**
 * @param {ArrayLike<unknown>} items
 * @param {number} depth
 */
function notations(items, depth) {
  const texts = [];
  for (let at = 0; at < items.length; at++) texts.push(notation(items[at], depth + 1));
  return texts.join(", ");
}

module.exports = { NotPlainError, notation };
