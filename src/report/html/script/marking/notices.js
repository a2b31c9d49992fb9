// What the teacher has to know beside the fields of one submission.

import { el } from "../dom.js";
import { findingNotice } from "../findings.js";
import { counted, notice } from "../parts.js";
import { areNamesHidden, nameOfRow } from "./names.js";
import { inTurn } from "./server.js";
import { actionButton } from "./wording.js";

/** @import { Finding, Problem } from "../data.js" */
/** @import { Connection } from "./saving.js" */
/** @import { Entered } from "./server.js" */

/** The undone changes that the teacher has folded away. @type {string[]} */
let meantChanges = [];

/** What is pending beside the rubric's items. @param {Problem} problem @param {Connection} connection @param {(text: string) => string} mask */
export function questions(problem, connection, mask) {
  async function confirm() {
    const failure = await inTurn(() => connection.send({ kind: "confirm" }));
    if (failure) connection.say(failure, "failed");
  }
  const stale = "What is shown here was entered for an earlier upload, and does not count until you have checked it. ";
  return connection.draw(
    el("div"),
    ({ score, pending, entered }) => ({
      isUnjudged: score === null,
      open: pending.filter((question) => problem.rubric.every((item) => item.name !== question)),
      isStale: entered.is_stale || entered.stale_comments.length > 0,
    }),
    ({ isUnjudged, open, isStale }) => [
      isUnjudged && notice("warning", "Not judged", "An override settles it."),
      isStale && notice("warning", "New upload", stale, actionButton("Confirm", confirm)),
      !isStale &&
        open.length > 0 &&
        notice("warning", "Pending", mask(open.join(", ")), el("small", "", "An override settles it.")),
    ],
  );
}

/** @param {Entered["of_teammates"]} teammates */
export function teammateMarks(teammates) {
  const lines = teammates.map(({ member, items, is_stale }) => {
    const marks = Object.entries(items).map((mark) => mark.join(" "));
    return `${nameOfRow(member)} has ${marks.join(", ")}${is_stale ? " for an earlier upload" : ""}. `;
  });
  const rule = "Another mark here is this student's alone, and leaves teammates without their own pending.";
  return [lines.length > 0 && notice("note", "Team", lines.join(""), el("small", "", rule))];
}

/** Once it is folded, only a further change opens it. @param {string[]} changes */
export function undoneNotice(changes) {
  const summary = el("summary", "", `The sheets lack ${counted(changes.length, "change")} that you saved here`);
  const help = "If a spreadsheet saved an older copy, enter them again. If you meant it, fold this.";
  const lines = areNamesHidden() ? ["Show the names to read them."] : changes;
  const list = lines.map((line) => el("li", "", line));
  const details = el("details", { class: "notice error undone", role: "alert" }, summary, help, el("ul", "", list));
  details.open = changes.some((change) => !meantChanges.includes(change));
  summary.addEventListener("click", () => (meantChanges = changes));
  return [changes.length > 0 && details];
}

/** Errors are in sight. Warnings name other people, so they are folded. @param {Finding[]} findings */
export function sheetFindings(findings) {
  const warnings = findings.filter((one) => one.severity !== "error");
  const shown = areNamesHidden() ? el("p", "muted", "Show the names to read them.") : warnings.map(findingNotice);
  return [
    ...findings.filter((one) => one.severity === "error").map(findingNotice),
    warnings.length > 0 &&
      el("details", "warnings", el("summary", "", `${counted(warnings.length, "warning")} about the sheets`), shown),
  ];
}
