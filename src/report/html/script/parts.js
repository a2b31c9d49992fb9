// Small pieces that several views share.

import { WORDS } from "./data.js";
import { address, el, link } from "./dom.js";

/** @import { Problem, Submission } from "./data.js" */
/** @import { Child } from "./dom.js" */

/** @param {number} value @param {number} decimals */
export const rounded = (value, decimals) => String(Number(value.toFixed(decimals)));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {?number} microseconds */
export function duration(microseconds) {
  if (microseconds === null) return "";
  if (microseconds >= 1e6) return `${rounded(microseconds / 1e6, 2)} s`;
  return `${rounded(microseconds / 1e3, microseconds < 1e4 ? 1 : 0)} ms`;
}

/** @param {?number} kibibytes */
export function memory(kibibytes) {
  if (kibibytes === null) return "";
  return kibibytes < 1024 ? `${kibibytes} KiB` : `${rounded(kibibytes / 1024, 1)} MiB`;
}

/** @param {number[]} sorted */
export const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

/** @param {Problem} problem */
export const limitsOf = (problem) =>
  `${counted(problem.cases.length, "case")} · limits ${duration(problem.time_limit_us)} and ` +
  memory(problem.memory_limit_bytes / 1024);

/** @param {string} verdict */
export const badge = (verdict) => el("span", { class: `verdict ${verdict}`, title: WORDS[verdict] }, verdict);

/** @param {string} text */
export const flag = (text) => el("span", "flag", text);

/** @param {Submission} submission */
export const attemptFlag = (submission) => submission.not_attempted && flag("not attempted");

/** The parts of its view's address. @param {Submission} submission */
export const placeOf = ({ problem, contestant, attempt }) =>
  attempt ? ["attempt", problem, contestant, String(attempt.number)] : ["submission", problem, contestant];

/** @param {Submission} submission @param {...Child} children */
export const submissionLink = (submission, ...children) => link(placeOf(submission), ...children);

/** @param {string} title @param {...(Child | Child[])} children */
export const card = (title, ...children) => el("section", "card", title && el("h2", "", title), ...children);

/** @param {string} kind @param {string} label @param {...Child} children */
export const notice = (kind, label, ...children) => el("p", `notice ${kind}`, el("strong", "", label), " ", children);

/** A share of a track, drawn beside its figure. @param {number} share @param {string} [kind] */
export function bar(share, kind = "") {
  const fill = el("span", kind);
  fill.style.width = `${Math.min(share, 1) * 100}%`;
  return el("span", { class: "bar", "aria-hidden": "true" }, fill);
}

/** @param {?number} time @param {Problem} problem */
export function timeBar(time, problem) {
  if (time === null) return null;
  const share = time / problem.time_limit_us;
  return el("span", "gauge", bar(share, share >= 1 ? "over" : ""), duration(time));
}

/** @param {string} caption @param {string} text */
export const excerpt = (caption, text) =>
  el("figure", "", el("figcaption", "", caption), el("pre", { tabindex: "0" }, text));

/** @param {?number} score @param {boolean} isPending */
export const scoreText = (score, isPending) =>
  score === null ? "no score" : `${score}${isPending ? " + pending" : ""}`;

/** @param {?number} score @param {number} max @param {boolean} isPending */
export const pointsText = (score, max, isPending) =>
  score === null ? "No score" : `${score} of ${max} points${isPending ? " so far" : ""}`;

/**
 * Links to the items before and after one in a list.
 * @template Item
 * @param {Item[]} items @param {number} at @param {(item: Item) => [string[], string]} describe Its address and name.
 */
export function neighbours(items, at, describe) {
  /** @param {string} rel @param {string} label @param {Item | undefined} item */
  function step(rel, label, item) {
    if (item === undefined) return null;
    const [parts, name] = describe(item);
    return el("a", { href: address(...parts), rel }, `${label}: ${name}`);
  }
  return el("p", "neighbours", step("prev", "Previous", items[at - 1]), step("next", "Next", items[at + 1]));
}

/** @param {Problem} problem */
export const suspectList = (problem) =>
  problem.suspects.map(([suspect, witness]) =>
    notice(
      "warning",
      "Check this test",
      `${suspect.alike} of ${suspect.ran} fail `,
      link(["case", problem.name, suspect.case], `${problem.name}/${suspect.case}`),
      " with the same output, so its answer may be wrong. ",
      link(["submission", problem.name, witness, suspect.case], "See that output"),
    ),
  );
