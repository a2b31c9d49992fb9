// The views of the report, by their addresses.

import { attemptsAt, report } from "./data.js";
import { currentRoute, el, link } from "./dom.js";
import { checkView, juryView } from "./jury.js";
import { overview } from "./overview.js";
import { caseView, problemView } from "./problem.js";
import { hasSimilarity, similarityView } from "./similarity.js";
import { attemptsView, changesView, standingsView } from "./standings.js";
import { studentView } from "./student.js";
import { submissionView } from "./submission.js";

/** @param {string[]} parts */
export function viewAt([kind, problemName, name, ...rest]) {
  if (!kind && report.board) return standingsView(report, report.board);
  if (!kind || kind === "grades") return report.outcome ? checkView() : overview();
  if (kind === "changes" && report.rejudging) return changesView(report.rejudging);
  const alike = kind === "similarity" && similarityView(currentRoute().parts.slice(1));
  if (alike) return alike;
  const student = kind === "student" ? report.contestants.findIndex((one) => one.name === problemName) : -1;
  if (student >= 0 && !report.outcome) return studentView(student);
  const problem = report.problems.find((one) => one.name === problemName);
  if (problem && kind === "problem") return report.outcome ? juryView(problem) : problemView(problem);
  const at = problem?.cases.findIndex((test) => test.name === name) ?? -1;
  if (problem && kind === "case" && at >= 0) return caseView(problem, at);
  const submission = report.submissions.find((one) => one.problem === problemName && one.contestant === name);
  if (problem && submission && kind === "submission") return submissionView(problem, submission, rest[0]);
  const attempts = attemptsAt(problemName, name);
  if (problem && attempts.length > 0 && kind === "attempts") return attemptsView(problem, name, attempts);
  const attempt = attempts[Number(rest[0]) - 1];
  if (problem && attempt && kind === "attempt") return submissionView(problem, attempt, rest[1]);
  return [el("h1", "", "Not in this report"), el("p", "lead", "The link may be from another run.")];
}

/** @param {string[]} parts */
export function tabsAt([kind, problemName]) {
  /** @type {[string[], string][]} */
  const places = [[[], report.board ? "Standings" : "Overview"]];
  if (report.rejudging) places.push([["changes"], "Changes"]);
  if (report.board) places.push([["grades"], "Grades"]);
  if (hasSimilarity()) places.push([["similarity"], "Similarity"]);
  for (const [at, { name }] of report.problems.entries()) {
    places.push([["problem", name], report.board?.problems[at].heading ?? name]);
  }
  const current = places.findIndex(([[own, name]]) =>
    own === "problem" ? kind !== "student" && name === problemName : own === kind,
  );
  const tabs = places.map(([parts, title]) => link(parts, title));
  tabs[Math.max(current, 0)].ariaCurrent = "true";
  return tabs;
}
