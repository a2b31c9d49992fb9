// Work that waits for a person, and how to give it its marks.

import { embedded, report } from "./data.js";
import { el, link } from "./dom.js";
import { counted, notice } from "./parts.js";

/** @import { Submission } from "./data.js" */

/** @param {Submission} one */
export const isOpen = (one) => one.score === null || one.pending.length > 0;

/** A link to its marking screen, where `juror mark` serves the page. @param {Submission} submission @param {string} label */
export function markingLink(submission, label) {
  const isMarkable = embedded("marking") && report.submissions.includes(submission);
  return isMarkable ? link(["mark", submission.problem, submission.contestant], label) : null;
}

/** @param {Submission} submission The first that is to be marked. */
function howToMark(submission) {
  const toScreen = markingLink(submission, "Enter the marks");
  if (toScreen) return el("small", "", toScreen);
  if (!report.steps) return null;
  const { mark_command, sheet, report_command } = report.steps;
  const words = [
    "Run ",
    el("code", "", mark_command),
    " to enter marks in the browser, or fill in ",
    el("code", "", sheet),
  ];
  return el("small", "", words, " and run ", el("code", "", report_command));
}

/** @param {Submission} submission One that is open. */
export function pendingNotice(submission) {
  const override = submission.score === null ? ["an override, unless it can be judged again"] : [];
  return notice("warning", "Pending", [...submission.pending, ...override].join(", "), howToMark(submission));
}

/** One notice for the class. */
export function classPendingNotice() {
  const waiting = report.submissions.filter((one) => one.pending.length > 0);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const question of waiting.flatMap((one) => one.pending)) counts.set(question, (counts.get(question) ?? 0) + 1);
  const questions = [...counts].map(([question, count]) => `${question} (${count})`).join(", ");
  const words = `${counted(waiting.length, "submission")}: ${questions}`;
  return waiting.length > 0 && notice("warning", "Pending", words, howToMark(waiting[0]));
}
