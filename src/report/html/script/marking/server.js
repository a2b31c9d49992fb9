// Asks the server of `juror mark`. marking/views.rs has the same types.

import { embedded } from "../data.js";

/** @import { Finding, Handed, Place } from "../data.js" */
/**
 * @typedef {{edition: string, hides_names: boolean, people: {lot: string, identifiers: string[]}[],
 *   open: boolean[]}} Setup
 * @typedef {{name: string, pieces: [string, string][]}} Source
 * @typedef {{documents: Handed[], sources: Source[]}} Work
 * @typedef {{text: string, deduction: ?{item: string, points: number}}} Wording
 * @typedef {Wording & {place: ?Place}} LineComment
 * @typedef {{name: string, points: ?number, max_points: number, deducted?: number}} Mark
 * @typedef {{items: Record<string, string>, override: string, comment: string, is_stale: boolean,
 *   stale_comments: LineComment[],
 *   of_teammates: {member: number, items: Record<string, string>, is_stale: boolean}[]}} Entered
 * @typedef {{refusal: ?Finding, score: ?number, pending: string[], marks: Mark[], undecided: [string, string][],
 *   is_overridden: boolean, account: string[], entered: Entered, comments: LineComment[],
 *   reusable: [Wording, number][], open: boolean[], findings: Finding[], undone: string[],
 *   are_reports_current: boolean}} Standing
 */

const PATIENCE_MS = 30_000;
const UNREACHABLE =
  "juror does not answer. What was shown as saved is in the sheets. Run `juror mark` and open its new address.";

/** @type {Setup} */
export const setup = JSON.parse(embedded("marking"));

/** Throws an error in words for the teacher. @param {number} at @param {string} what @param {object} [change] */
async function ask(at, what, change) {
  const request = change && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(change),
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`${setup.edition}/${at}/${what}`, { ...request, signal }).catch(() => null);
  if (!response) throw new Error(UNREACHABLE);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {number} at @returns {Promise<Work>} */
export const fetchWork = (at) => ask(at, "work");

/** Makes the change, if there is one. @param {number} at @param {object} [change] @returns {Promise<Standing>} */
export const fetchStanding = (at, change) => ask(at, "marks", change);

/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

/**
 * Runs a task after those before it, so that no older answer is shown over a newer one.
 * @template Outcome @param {() => Outcome | Promise<Outcome>} task
 */
export function inTurn(task) {
  const outcome = lastTask.then(task);
  lastTask = outcome.catch(() => {});
  return outcome;
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
