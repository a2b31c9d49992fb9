// Contestants by problems, with whatever needs the teacher first.

import { caseOutcomes, report, submissionsTo } from "./data.js";
import { el, link } from "./dom.js";
import { actionList, noteList } from "./findings.js";
import { badge, bar, card, counted, flag, median, rounded, scoreText, submissionLink, suspectList } from "./parts.js";
import { classPendingNotice } from "./pending.js";
import { similarityNotices } from "./similarity.js";
import { dataTable } from "./table.js";

/** @import { Contestant, Problem, Submission } from "./data.js" */
/** @import { Column } from "./table.js" */
/** @typedef {Contestant & {cells: Map<string, Submission>, flags: string[]}} Standing */

const MOST_BINS = 10;
const WORST_CASES = 5;

/** @param {Submission} one */
const isMissing = (one) => one.verdict === "MISSING";
/** @param {Submission} one */
const isFinalZero = (one) => one.score === 0 && one.pending.length === 0;

/**
 * From the most pressing. Each looks at all the work of one contestant.
 * In a contest, nobody is expected to solve everything.
 * @type {[string, (own: Submission[]) => boolean][]}
 */
const CONCERNS = [
  ["not judged", (own) => own.some((one) => one.score === null)],
  ["pending", (own) => own.some((one) => one.pending.length > 0)],
  ["missing", (own) => !report.board && own.every(isMissing)],
  ["zero", (own) => !report.board && own.every(isFinalZero) && !own.every(isMissing)],
  ["partly missing", (own) => !report.board && own.some(isMissing) && !own.every(isMissing)],
  [
    "partly zero",
    (own) => !report.board && own.some((one) => isFinalZero(one) && !isMissing(one)) && !own.every(isFinalZero),
  ],
  ["not attempted", (own) => own.some((one) => one.not_attempted)],
  ["late", (own) => own.some((one) => one.late !== null)],
  ["counterexample", (own) => own.some((one) => one.refuted && one.verdict === "AC")],
];

/** @param {Submission[]} own */
const concernsOf = (own) => CONCERNS.filter(([, applies]) => applies(own)).map(([name]) => name);

export function overview() {
  const rows = standings();
  /** @type {Column<Standing>[]} */
  const columns = [
    {
      title: "Contestant",
      key: (row) => row.name,
      cell: (row) => [link(["student", row.name], row.name), ...row.flags.map(flag)],
    },
    // The total comes before the problems, where a phone shows it.
    {
      title: `Total /${report.max}`,
      kind: "figure",
      key: (row) => row.total ?? -1,
      cell: (row) => el("strong", "", scoreText(row.total, row.flags.includes("pending"))),
    },
    ...report.problems.map(problemColumn),
  ];
  /** @param {Standing} row */
  const describe = (row) => ({
    name: row.name,
    tags: [...row.flags, ...[...row.cells.values()].map((one) => one.verdict)],
  });
  const concerns = CONCERNS.map(([name]) => [rows.filter((row) => row.flags.includes(name)).length, name]);
  const totals = rows.flatMap((row) => (row.total === null || row.flags.includes("pending") ? [] : [row.total]));
  const actions = [
    ...actionList(report.findings),
    classPendingNotice(),
    ...report.problems.flatMap(suspectList),
    ...similarityNotices(),
  ];
  return [
    el("h1", "", "Grades"),
    el(
      "p",
      "lead",
      `${counted(rows.length, "contestant")} · ${counted(report.problems.length, "problem")}`,
      concerns.map(([count, name]) => count !== 0 && flag(`${count} ${name}`)),
    ),
    actions.some(Boolean) && card("Needs action", actions),
    el(
      "div",
      "columns",
      distribution(totals, rows.length),
      card("Accepted", report.problems.map(acceptance)),
      worstCases(),
    ),
    card("Contestants", dataTable("", columns, rows, describe)),
    noteList(report.findings),
  ];
}

/** The contestants, from the one whose work is most pressing. */
export function standings() {
  /** @type {Map<string, Standing>} */
  const byName = new Map(report.contestants.map((one) => [one.name, { ...one, cells: new Map(), flags: [] }]));
  for (const one of report.submissions) byName.get(one.contestant)?.cells.set(one.problem, one);
  const rows = [...byName.values()];
  for (const row of rows) row.flags = concernsOf([...row.cells.values()]);
  /** @param {Standing} row */
  const urgency = (row) => (row.flags.length ? CONCERNS.findIndex(([name]) => name === row.flags[0]) : CONCERNS.length);
  return rows.sort((a, b) => urgency(a) - urgency(b));
}

/** The cases that the most programs fail. */
function worstCases() {
  const cases = report.problems.flatMap((problem) =>
    caseOutcomes(problem).map(({ passed, failed }, at) => ({ problem, test: problem.cases[at], passed, failed })),
  );
  const worst = cases.filter(({ failed }) => failed > 0).sort((a, b) => b.failed - a.failed || a.passed - b.passed);
  const lines = worst.slice(0, WORST_CASES).map(({ problem, test, passed, failed }) => {
    const name = report.problems.length > 1 ? `${problem.name}/${test.name}` : test.name;
    const gauge = el("span", "gauge", bar(failed / (passed + failed), "over"), `${failed} of ${passed + failed}`);
    return el("p", "headline", link(["case", problem.name, test.name], name), gauge);
  });
  return lines.length > 0 && card("Tests failed most", lines);
}

/** @param {Problem} problem @returns {Column<Standing>} */
function problemColumn(problem) {
  return {
    title: `${problem.name} /${problem.max_score}`,
    kind: "result",
    key: (row) => row.cells.get(problem.name)?.score ?? -1,
    cell(row) {
      const one = row.cells.get(problem.name);
      return one && submissionLink(one, badge(one.verdict), " ", scoreText(one.score, one.pending.length > 0));
    },
  };
}

/** @param {Problem} problem */
function acceptance(problem) {
  const handedIn = submissionsTo(problem).filter((one) => one.verdict !== "MISSING");
  const accepted = handedIn.filter((one) => one.verdict === "AC").length;
  const gauge = el(
    "span",
    "gauge",
    bar(accepted / (handedIn.length || 1), "good"),
    `${accepted} of ${handedIn.length}`,
  );
  return el("p", "headline", link(["problem", problem.name], problem.name), gauge);
}

/** Only final totals count: an unjudged one is not a zero. @param {number[]} totals @param {number} everyone */
function distribution(totals, everyone) {
  // A chart of a few would pass for the class's.
  if (totals.length * 2 <= everyone) {
    return card(
      "Contestants by total points",
      el("p", "muted", `Final totals so far: ${totals.length} of ${everyone}.`),
    );
  }
  totals.sort((a, b) => a - b);
  const top = Math.max(report.max, totals[totals.length - 1]) || 1;
  const magnitude = 10 ** Math.floor(Math.log10(top / MOST_BINS));
  const round = [1, 2, 5, 10].map((factor) => factor * magnitude).find((width) => top / width <= MOST_BINS) ?? top;
  const width = totals.every(Number.isInteger) ? Math.max(round, 1) : round;
  /** @param {number} total */
  const binOf = (total) => Math.max(0, Math.floor(total / width + 1e-9));
  const counts = Array.from({ length: binOf(top) + 1 }, (_, at) => totals.filter((one) => binOf(one) === at).length);
  const bins = counts.map((count, at) => {
    const from = rounded(at * width, 3);
    const column = el("span", "column");
    column.style.height = `${(count / Math.max(...counts)) * 4.5}rem`;
    const label = `${counted(count, "contestant")} from ${from} to under ${rounded((at + 1) * width, 3)} points`;
    const parts = [count > 0 && String(count), column, el("small", "", from)];
    return el("div", { role: "img", "aria-label": label, title: label }, parts);
  });
  const mean = totals.reduce((a, b) => a + b) / totals.length;
  const open = totals.length < everyone ? ` · leaves out ${everyone - totals.length} not yet final` : "";
  const figures = `Median ${rounded(median(totals), 2)} · mean ${rounded(mean, 2)}${open}`;
  return card("Contestants by total points", el("div", "chart", bins), el("p", "muted", figures));
}
