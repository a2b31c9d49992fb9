// One problem across all submissions, and one of its cases.

import { WORDS, caseOutcomes, isFailure, report, submissionsTo, verdictOn } from "./data.js";
import { address, el, link } from "./dom.js";
import { findingList } from "./findings.js";
import { attemptFlag, badge, bar, card, counted, duration, excerpt, flag, limitsOf } from "./parts.js";
import { median, neighbours, scoreText, submissionLink, suspectList, timeBar } from "./parts.js";
import { dataTable } from "./table.js";

/** @import { Problem, Submission } from "./data.js" */
/** @import { Column } from "./table.js" */

const CASES_NAMED = 6;

/** @param {string} verdict */
const symbolOf = (verdict) => ({ AC: "✓", SKIPPED: "·" })[verdict] ?? verdict[0];

/** @param {Submission} one */
const nameAndVerdict = (one) => ({ name: one.contestant, tags: [one.verdict] });

/** @type {Column<Submission>} */
export const NAME_COLUMN = {
  title: report.outcome ? "Solution" : "Contestant",
  key: (one) => one.contestant,
  cell: (one) => submissionLink(one, one.contestant),
};

/** @param {Problem} problem */
export function problemView(problem) {
  const submissions = submissionsTo(problem);
  /** @type {Column<Submission>} */
  const score = {
    title: `Score /${problem.max_score}`,
    kind: "result",
    key: (one) => one.score ?? -1,
    cell: (one) => [badge(one.verdict), " ", scoreText(one.score, one.pending.length > 0), attemptFlag(one)],
  };
  const grid = dataTable("", [NAME_COLUMN, score, ...caseColumns(problem)], submissions, nameAndVerdict);
  return [
    el("h1", "", problem.name),
    el("p", "lead", limitsOf(problem)),
    ...findingList(report.findings, problem.name),
    ...suspectList(problem),
    hintGroups(problem),
    card("Contestants by cases", grid, legend(submissions)),
    alikeGroups(problem, submissions),
    caseStatistics(problem, submissions),
  ];
}

/** @param {Problem} problem @returns {Column<Submission>[]} */
export const caseColumns = (problem) =>
  problem.cases.map((test, at) => ({
    title: el("a", { href: address("case", problem.name, test.name), title: test.name, tabindex: "-1" }, test.name),
    kind: "tile",
    cell(one) {
      if (at >= one.letters.length) return null;
      const verdict = verdictOn(one, at);
      const href = address("submission", problem.name, one.contestant, test.name);
      const title = `${test.name}: ${WORDS[verdict]} ${duration(one.times[at])}`;
      return el("a", { href, title, "aria-label": title, class: verdict, tabindex: "-1" }, symbolOf(verdict));
    },
  }));

/** @param {Submission[]} submissions */
export function legend(submissions) {
  const letters = submissions.map((one) => one.letters).join("");
  const used = Object.keys(WORDS).filter((code) => code !== "MISSING" && letters.includes(code[0]));
  const entries = used.map((code) => el("span", "", el("b", code, symbolOf(code)), WORDS[code]));
  return el("p", "legend", entries, el("span", "keys", "Arrow keys move from a name through the grid."));
}

/** @param {Problem} problem */
function hintGroups(problem) {
  const items = problem.hint_groups.map(([heading, names]) => {
    const links = names.map((name) => link(["submission", problem.name, name], name));
    return el("div", "group", el("h3", "", heading), el("p", "inline", links));
  });
  return items.length > 0 && card("Causes", items);
}

/** @param {Problem} problem @param {Submission[]} submissions */
function alikeGroups(problem, submissions) {
  /** @type {Submission[][]} */
  const byPattern = [];
  for (const one of submissions) if (one.pattern !== null) (byPattern[one.pattern] ??= []).push(one);
  const groups = byPattern.filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
  const items = groups.map((group) => {
    const outcomes = problem.cases.map((test, at) => ({ name: test.name, verdict: verdictOn(group[0], at) }));
    const failed = outcomes.filter(({ verdict }) => isFailure(verdict));
    const named = failed.slice(0, CASES_NAMED).map(({ name, verdict }) => el("span", "", badge(verdict), " ", name));
    return el(
      "div",
      "group",
      el("h3", "", `${group.length} submissions fail ${counted(failed.length, "case")} alike`),
      el("p", "inline muted", named, failed.length > CASES_NAMED && `and ${failed.length - CASES_NAMED} more`),
      el(
        "p",
        "inline",
        group.map((one) => submissionLink(one, one.contestant)),
      ),
    );
  });
  return items.length > 0 && card("Same failures", items);
}

/** @param {Problem} problem @param {Submission[]} submissions */
export function caseStatistics(problem, submissions) {
  const rows = caseOutcomes(problem).map(({ passed, failed }, at) => {
    const times = submissions.flatMap((one) => one.times[at] ?? []).sort((a, b) => a - b);
    const [test, ran] = [problem.cases[at], passed + failed];
    return { test, passed, ran, middle: times.length ? median(times) : null, slowest: times.at(-1) ?? null };
  });
  const suspects = new Set(problem.suspects.map(([suspect]) => suspect.case));
  /** @type {Column<typeof rows[0]>[]} */
  const columns = [
    {
      title: "Case",
      key: ({ test }) => test.name,
      cell: ({ test }) => [
        link(["case", problem.name, test.name], test.name),
        suspects.has(test.name) && flag("check"),
      ],
    },
    {
      title: "Passed",
      key: ({ passed, ran }) => passed / (ran || 1),
      cell: ({ passed, ran }) =>
        ran ? el("span", "gauge", bar(passed / ran, "good"), `${passed} of ${ran}`) : "not run",
    },
    { title: "Median time", key: (row) => row.middle ?? -1, cell: (row) => timeBar(row.middle, problem) },
    { title: "Slowest time", key: (row) => row.slowest ?? -1, cell: (row) => timeBar(row.slowest, problem) },
  ];
  const scale = el("p", "muted", `A full time bar is the limit of ${duration(problem.time_limit_us)}.`);
  return card("Cases", dataTable("case-", columns, rows), scale);
}

/** @param {Problem} problem @param {number} at */
export function caseView(problem, at) {
  const test = problem.cases[at];
  /** @type {Column<Submission>[]} */
  const columns = [
    NAME_COLUMN,
    {
      title: "Verdict",
      kind: "result",
      key: (one) => verdictOn(one, at),
      cell(one) {
        const verdict = verdictOn(one, at);
        return link(["submission", problem.name, one.contestant, test.name], badge(verdict), " ", WORDS[verdict]);
      },
    },
    { title: "Time", key: (one) => one.times[at] ?? -1, cell: (one) => timeBar(one.times[at], problem) },
  ];
  const ran = submissionsTo(problem).filter((one) => at < one.letters.length);
  const files = [
    test.input !== null && excerpt("Input", test.input),
    test.answer !== null && excerpt("Answer", test.answer),
  ];
  return [
    el("h1", "", test.name),
    el("p", "lead", `A ${test.public ? "public" : "secret"} case of `, link(["problem", problem.name], problem.name)),
    neighbours(problem.cases, at, ({ name }) => [["case", problem.name, name], name]),
    ...suspectList({ ...problem, suspects: problem.suspects.filter(([suspect]) => suspect.case === test.name) }),
    card("", el("div", "excerpts", files)),
    card(
      "Results",
      dataTable("", columns, ran, (one) => ({ name: one.contestant, tags: [verdictOn(one, at)] })),
    ),
  ];
}
