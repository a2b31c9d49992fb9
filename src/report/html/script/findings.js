// Findings: those that need action in sight, and routine notes folded away.

import { el } from "./dom.js";
import { counted, notice } from "./parts.js";

/** @import { Finding } from "./data.js" */

const FINDINGS_IN_SIGHT = 5;

/** @param {Finding} finding */
export function findingNotice({ severity, file, problem, line, message, help }) {
  const place = file ?? problem;
  const where = place && `${place}${line ? `, line ${line}` : ""}: `;
  return notice(severity, severity[0].toUpperCase() + severity.slice(1), where, message, help && el("small", "", help));
}

/** What is said alike of several problems becomes one finding that names them all. @param {Finding[]} findings */
function givenOnce(findings) {
  /** @type {Map<string, Finding>} */
  const byText = new Map();
  for (const one of findings) {
    const key = JSON.stringify([one.severity, one.file, one.line, one.message, one.help]);
    const problem = [byText.get(key)?.problem, one.problem].filter(Boolean).join(", ");
    byText.set(key, { ...one, problem: problem || null });
  }
  return [...byText.values()];
}

/** Errors and then warnings, with the end of a long list folded. @param {Finding[]} findings */
export function actionList(findings) {
  const grave = ["error", "warning"].flatMap((severity) => findings.filter((one) => one.severity === severity));
  const items = givenOnce(grave).map(findingNotice);
  const rest = items.splice(FINDINGS_IN_SIGHT);
  return rest.length
    ? [...items, el("details", "", el("summary", "", counted(rest.length, "more finding")), rest)]
    : items;
}

/** Notes on one topic become one, with each problem's particulars folded. @param {Finding[]} notes */
function topicNotice(notes) {
  if (notes.length === 1) return findingNotice(notes[0]);
  const problem = notes.flatMap((one) => one.problem ?? []).join(", ") || null;
  const message = notes[0].about?.topic ?? "";
  const whole = findingNotice({ ...notes[0], problem, file: null, line: null, message });
  const lines = notes.map((one) => el("small", "", `${one.file ?? one.problem}: ${one.message}`));
  whole.append(el("details", "", el("summary", "", "For each"), lines));
  return whole;
}

/** With a problem, only the notes that are its alone. @param {Finding[]} findings @param {string} [problem] */
export function noteList(findings, problem) {
  /** @type {Map<string | Finding, Finding[]>} */
  const byTopic = new Map();
  for (const note of givenOnce(findings.filter((one) => one.severity === "note"))) {
    const topic = note.about?.topic ?? note;
    byTopic.set(topic, [...(byTopic.get(topic) ?? []), note]);
  }
  const groups = [...byTopic.values()];
  const items = groups
    .filter((notes) => problem === undefined || notes.every((one) => one.problem === problem))
    .map(topicNotice);
  return items.length > 0 && el("details", "notes", el("summary", "", counted(items.length, "note")), items);
}

/** Both lists, for all problems or for one. @param {Finding[]} findings @param {string} [problem] */
export const findingList = (findings, problem) => [
  ...actionList(findings.filter((one) => problem === undefined || one.problem === problem)),
  noteList(findings, problem),
];
