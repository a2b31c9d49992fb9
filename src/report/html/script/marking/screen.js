// The screen on which one submission is marked: its documents, source and tests beside its rubric.

import { caseCards } from "../cases.js";
import { particularsOf, report, verdictOn } from "../data.js";
import { documentCards, otherFilesCard } from "../documents.js";
import { el } from "../dom.js";
import { diagnosis, unjudgedNotice, verdictLine } from "../submission.js";
import { commentEditor } from "./comments.js";
import { areNamesHidden, maskOf, masked, nameOfRow, rowsInOrder } from "./names.js";
import { cellAt, placeAt } from "./order.js";
import { markingPanel } from "./panel.js";
import { connect } from "./saving.js";
import { markableSource } from "./source.js";
import { actionButton } from "./wording.js";

/** @import { Connection } from "./saving.js" */
/** @import { Standing, Work } from "./server.js" */
/** @typedef {ReturnType<typeof markingScreen>} Screen */
/** @typedef {{to: (at: number) => void, by: (step: number) => void, toOpen: () => void, toggleNames: () => void}} Moves */

/** The keys of JSON whose values are juror's own words. */
const UNMASKED = ["kind", "copy", "element", "problem", "verdict", "language", "words"];

/** @param {number} at @param {Work} work @param {Standing} standing @param {Moves} moves @param {HTMLElement} keys */
export function markingScreen(at, work, standing, moves, keys) {
  const { row, column } = cellAt(at);
  const [problem, submission, mask] = [report.problems[column], report.submissions[at], maskOf(row)];
  const about = masked(particularsOf(submission), mask, UNMASKED);
  if (areNamesHidden()) about.repeat = null;
  const connection = connect(at, standing, mask);
  const comments = commentEditor(connection, problem);
  const panel = markingPanel(problem, connection, comments, mask);
  const remarks = about.remarks.flatMap(([, list]) => list);
  const sources = work.sources.map((source) => markableSource(source, remarks, connection, comments, mask));
  const passed = problem.cases.filter((_, test) => verdictOn(submission, test) === "AC").length;
  const files = masked(work.documents, mask, UNMASKED);
  const isRead = problem.rubric.some((item) => item.given_by === "person");
  const cases = caseCards(problem, submission, about, { hidesOthers: areNamesHidden() });
  const tests = el("div", "", diagnosis(submission, about), cases);
  const showTests = () => tests.scrollIntoView();

  const reading = el(
    "div",
    "",
    unjudgedNotice(submission, about),
    documentCards(files, problem.name, isRead),
    sources.map((source) => source.element),
    otherFilesCard(files, problem.name),
    tests,
  );
  const passes = submission.letters && [" · ", actionButton(`passes ${passed} of ${problem.cases.length}`, showTests)];
  const view = el(
    "main",
    { tabindex: "-1", class: "marking" },
    el("div", "headline", el("h1", "", nameOfRow(row)), toolbar(at, connection, moves)),
    el("p", "lead", `${problem.name} · `, verdictLine(submission, about), passes),
    el("div", "two-sides", reading, el("aside", "", panel.element, keys)),
  );
  connection.observe(({ is_overridden }) => view.classList.toggle("overridden", is_overridden));
  return {
    at,
    view,
    connection,
    panel,
    showTests,
    lines: sources.flatMap((source) => source.lines),
    unsaved: () => [...panel.unsaved(), ...comments.unsaved()],
  };
}

/** @param {number} at @param {Connection} connection @param {Moves} moves */
function toolbar(at, connection, moves) {
  const { row, column } = cellAt(at);

  /** A list that leads to other submissions. @param {string} label @param {[number, string][]} choices */
  function chooser(label, choices) {
    const select = el("select", { "aria-label": label });
    connection.draw(
      select,
      ({ open }) => choices.map(([place]) => open[place]),
      (open) =>
        choices.map(([place, name], choice) => {
          const option = el("option", { value: String(place) }, `${name}${open[choice] ? " (to mark)" : ""}`);
          option.defaultSelected = place === at;
          return option;
        }),
    );
    select.addEventListener("change", () => {
      moves.to(Number(select.value));
      select.value = String(at);
    });
    return select;
  }

  const progress = connection.draw(
    el("span", "muted progress"),
    ({ open, are_reports_current }) => ({ left: open.filter(Boolean).length, are_reports_current }),
    ({ left, are_reports_current }) => [
      left ? `${left} to mark` : `All marked${are_reports_current ? ", and the reports are written" : ""}`,
    ],
  );
  return el(
    "div",
    "tools",
    progress,
    report.problems.length > 1 &&
      chooser(
        "Problem",
        report.problems.map(({ name }, other) => [placeAt(row, other), name]),
      ),
    chooser(
      "Student",
      rowsInOrder().map((other) => [placeAt(other, column), nameOfRow(other)]),
    ),
    actionButton("Previous", () => moves.by(-1)),
    actionButton("Next", () => moves.by(1)),
    actionButton("Next to mark", moves.toOpen),
    actionButton(areNamesHidden() ? "Show names" : "Hide names", moves.toggleNames),
  );
}
