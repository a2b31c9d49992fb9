// Why a case failed: its input, the difference, and how to run it again.

import { el } from "./dom.js";
import { badge, card, duration, excerpt } from "./parts.js";

/** @import { Counterexample, Note, Pair, Side, Test } from "./data.js" */

/** @param {string} word */
const shellQuoted = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {string} repeat @param {string} problem @param {Test} test */
export function repeatCommand(repeat, problem, test) {
  const figure = excerpt("Run it again", `${repeat} --case ${shellQuoted(`${problem}/${test.name}`)}`);
  figure.className = "command";
  return figure;
}

/** @param {Test} test @param {Note | undefined} note @param {boolean} hasFailed */
export function evidence(test, note, hasFailed) {
  const kept = note?.excerpts;
  const input = test.input !== null && excerpt("Input", test.input);
  const runs = note?.attempts?.map((run) => `${run.verdict} in ${duration(run.cpu_us)}`);
  const texts = [
    !kept?.diff && input,
    test.answer !== null && excerpt("Expected output", test.answer),
    kept &&
      (kept.transcript === null
        ? excerpt("Output", kept.output)
        : excerpt("Conversation (> is the program)", kept.transcript)),
    kept?.stderr && excerpt("Error output", kept.stderr),
  ];
  return [
    test.description && el("p", "muted", test.description),
    note?.message && el("p", "message", note.message),
    test.command && excerpt("Command", test.command),
    note?.score !== undefined && el("p", "", `Score from the checker: ${note.score}`),
    runs && el("p", "", `Borderline, so it was run again alone: ${runs.join(", ")}.`),
    kept?.diff && el("div", "beside", input, sideBySide(kept.diff)),
    el("div", "excerpts", texts),
    hasFailed && !kept && el("p", "muted", "Output is kept only for a submission's first few failures."),
  ];
}

/** @param {Pair[]} pairs */
function sideBySide(pairs) {
  /** @param {?Side} side */
  const cell = (side) =>
    el(
      "td",
      "",
      side
        ? [el("span", "number", String(side.line)), side.before, side.marked && el("mark", "", side.marked), side.after]
        : [],
    );
  const head = el("thead", "", el("tr", "", el("th", "", "Expected"), el("th", "", "Output")));
  const rows = pairs.map((pair) => el("tr", pair.changed ? "changed" : "", pair.sides.map(cell)));
  return el("figure", "", el("figcaption", "", "First difference"), el("table", "diff", head, el("tbody", "", rows)));
}

/** @param {Counterexample} found @param {boolean} isAccepted */
export function counterexampleCard(found, isAccepted) {
  const texts = [
    excerpt("Input", found.input),
    excerpt("Expected output", found.answer),
    excerpt("Output", found.output),
  ];
  return card(
    "Counterexample",
    isAccepted && el("p", "notice warning", "The tests miss this failure. The contestant's feedback does not show it."),
    found.origin && el("p", "muted", found.origin),
    el("p", "message", badge(found.verdict), " ", found.message),
    el("div", "excerpts", texts, found.stderr && excerpt("Error output", found.stderr)),
  );
}
