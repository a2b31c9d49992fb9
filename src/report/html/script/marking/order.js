// The order of marking: one problem for the whole class, and then the next problem.

import { report } from "../data.js";
import { rowsInOrder } from "./names.js";
import { setup } from "./server.js";

/** For each submission, whether it waits for a person, as the server last said. */
export const waiting = { open: setup.open };

/** A submission's place among the report's. @param {number} row @param {number} column */
export const placeAt = (row, column) => row * report.problems.length + column;

/** @param {number} at */
export const cellAt = (at) => ({ row: Math.floor(at / report.problems.length), column: at % report.problems.length });

/** The parts of a submission's address. A place would be someone else's once the class changes. @param {number} at */
export function partsOfPlace(at) {
  const { row, column } = cellAt(at);
  return ["mark", report.problems[column].name, setup.people[row].lot];
}

/** The submission that an address names, if it is in the class. @param {string} problem @param {string} lotOrName */
export function placeNamed(problem, lotOrName) {
  const row = report.contestants.findIndex(({ name }, at) => name === lotOrName || setup.people[at].lot === lotOrName);
  const column = report.problems.findIndex(({ name }) => name === problem);
  return row < 0 || column < 0 ? undefined : placeAt(row, column);
}

const allInOrder = () => report.problems.flatMap((_, column) => rowsInOrder().map((row) => placeAt(row, column)));

/** The submission before or after one, if there is any. @param {number} at @param {number} step @returns {number | undefined} */
export function beside(at, step) {
  const order = allInOrder();
  return order[order.indexOf(at) + step];
}

/** The next other one that waits, going round at the end. @param {number} at */
export function nextOpen(at) {
  const order = allInOrder();
  const place = order.indexOf(at);
  return [...order.slice(place + 1), ...order.slice(0, place)].find((other) => waiting.open[other]);
}

export const firstToMark = () => allInOrder().find((at) => waiting.open[at]) ?? allInOrder()[0];
