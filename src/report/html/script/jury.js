// The views of `verify`: findings, and jury solutions against what is expected of them.

import { report, slowestOf, submissionsTo } from "./data.js";
import { el, link } from "./dom.js";
import { findingList } from "./findings.js";
import { badge, card, counted, flag, limitsOf, notice, timeBar } from "./parts.js";
import { NAME_COLUMN, caseColumns, caseStatistics, legend } from "./problem.js";
import { subtaskTable } from "./subtasks.js";
import { dataTable } from "./table.js";

/** @import { Problem, Submission } from "./data.js" */
/** @import { Column } from "./table.js" */

export function checkView() {
  /** @param {string} severity */
  const count = (severity) => counted(report.findings.filter((one) => one.severity === severity).length, severity);
  /** @param {Problem} problem */
  const section = (problem) =>
    card(
      "",
      el("h2", "", link(["problem", problem.name], problem.name)),
      el("p", "muted", limitsOf(problem)),
      subtaskTable(problem),
      jury(problem),
    );
  return [
    el("h1", "", `Test set check: ${report.outcome}`),
    el("p", "lead", [counted(report.problems.length, "problem"), count("error"), count("warning")].join(" · ")),
    ...findingList(report.findings),
    ...report.problems.map(section),
  ];
}

/** @param {Problem} problem */
export function juryView(problem) {
  const subtasks = subtaskTable(problem);
  return [
    el("h1", "", problem.name),
    el("p", "lead", limitsOf(problem)),
    ...findingList(report.findings, problem.name),
    subtasks && card("Solutions by subtasks", subtasks),
    card("Solutions by cases", jury(problem)),
    caseStatistics(problem, submissionsTo(problem)),
  ];
}

/** @param {Problem} problem */
function jury(problem) {
  const solutions = submissionsTo(problem).sort((a, b) => Number(b.unexpected) - Number(a.unexpected));
  if (!solutions.length) return [el("p", "muted", "There are no jury solutions.")];
  /** @type {Column<Submission>[]} */
  const columns = [
    NAME_COLUMN,
    { title: "Expected", key: (one) => one.expected, cell: (one) => one.expected },
    {
      title: "Got",
      key: (one) => one.verdict,
      cell: (one) => [badge(one.verdict), one.unexpected && flag("unexpected")],
    },
    { title: "Slowest", key: (one) => slowestOf(one) ?? -1, cell: (one) => timeBar(slowestOf(one), problem) },
    ...caseColumns(problem),
  ];
  const grid = dataTable(`${problem.name}-`, columns, solutions);
  return [problem.gap && notice("note", "Timing", problem.gap), grid, legend(solutions)];
}
