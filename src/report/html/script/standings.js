// A contest's scoreboard, what rejudging changed, and the attempts behind a cell.

import { attemptsAt, slowestOf } from "./data.js";
import { el, link } from "./dom.js";
import { findingList } from "./findings.js";
import { badge, card, counted, flag, notice, submissionLink, timeBar } from "./parts.js";
import { dataTable } from "./table.js";

/** @import { Board, BoardRow, ChangeRow, ChangeTable, Figure, Problem, Submission, Summary } from "./data.js" */
/** @import { Column } from "./table.js" */

/** @param {string} text */
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {Figure} figure */
const brief = (figure) => figure.text + (figure.is_provisional ? "?" : "");

/** @param {Summary} summary @param {Board} board */
export function standingsView({ findings, rejudging }, board) {
  /** @type {Column<BoardRow>[]} */
  const columns = [
    { title: "Contestant", key: (row) => Number(row.rank.text), cell: entrant },
    ...board.figures.map(figureColumn),
    ...board.problems.map(cellColumn),
  ];
  /** @param {BoardRow} row */
  const describe = (row) => ({
    name: row.contestant,
    tags: board.problems.flatMap(({ name }) => attemptsAt(name, row.contestant)).flatMap(tagsOf),
  });
  const legend = el("p", "legend", board.legend, rejudging && " * marks a result that is not the recorded one.");
  const scoreboard = card("", dataTable("", columns, board.rows, describe), legend);
  scoreboard.classList.add("board");
  const changes = (rejudging?.tables.length ?? 0) > 0 && link(["changes"], "See what changed");
  return [
    el("h1", "", board.title),
    el("p", "lead", `${counted(board.rows.length, "contestant")} · ${counted(board.problems.length, "problem")}`),
    ...board.caveats.map((caveat) => notice("warning", "Not final", caveat)),
    rejudging && notice("note", "Rejudged", rejudging.summary, " ", changes),
    ...findingList(findings),
    scoreboard,
  ];
}

/** @param {Submission} one */
const tagsOf = (one) => (one.attempt?.differs ? [one.verdict, "differs"] : [one.verdict]);

/** @param {BoardRow} row */
function entrant(row) {
  const range = row.range && el("small", "range", `provisional: ${row.range}`);
  return el("span", "entrant", el("b", "", row.rank.text), " ", el("span", "", row.contestant, range));
}

/** @param {string} heading @param {number} at @returns {Column<BoardRow>} */
const figureColumn = (heading, at) => ({
  title: capitalized(heading),
  kind: "figure",
  key: (row) => Number(row.figures[at].text),
  cell: (row) => el("strong", "", brief(row.figures[at])),
});

/** @param {{name: string, heading: string}} problem @param {number} at @returns {Column<BoardRow>} */
function cellColumn({ name, heading }, at) {
  return {
    title: el("abbr", { title: name }, link(["problem", name], heading)),
    kind: "cell",
    cell(row) {
      const attempts = attemptsAt(name, row.contestant);
      if (attempts.length === 0) return null;
      const { text, in_words: words, kind } = row.cells[at];
      const differs = attempts.some((one) => one.attempt?.differs);
      const opener = link(["attempts", name, row.contestant], text || "·", differs && "*");
      opener.className = kind;
      opener.title = `${name}: ${words}${differs ? "; * a result differs from the recorded one" : ""}`;
      return opener;
    },
  };
}

/** @param {{summary: string, tables: ChangeTable[]}} rejudging */
export const changesView = ({ summary, tables }) => [
  el("h1", "", "What rejudging changed"),
  el("p", "lead", summary),
  ...tables.map(changeCard),
];

/** @param {ChangeTable} table @param {number} place */
function changeCard(table, place) {
  /** @type {Column<ChangeRow>[]} */
  const columns = table.headings.map((heading, at) => ({
    title: capitalized(heading),
    key: (row) => row.cells[at],
    cell: (row) => (at === 0 && row.attempt ? link(["attempt", ...row.attempt], row.cells[0]) : row.cells[at]),
  }));
  return card(table.title, dataTable(String(place), columns, table.rows));
}

/** @param {Problem} problem @param {string} contestant @param {Submission[]} attempts */
export function attemptsView(problem, contestant, attempts) {
  /** @type {Column<Submission>[]} */
  const columns = [
    { title: "Attempt", cell: (one) => submissionLink(one, one.attempt?.words) },
    { title: "Time", cell: (one) => [one.attempt?.time, one.attempt?.is_outside && flag("not counted")] },
    { title: "Verdict", kind: "result", cell: (one) => submissionLink(one, badge(one.verdict)) },
    { title: "Recorded", cell: (one) => [one.attempt?.recorded, one.attempt?.differs && flag("differs")] },
    { title: "Points", kind: "figure", cell: (one) => String(one.attempt?.points ?? "no score") },
    { title: "Slowest case", cell: (one) => timeBar(slowestOf(one), problem) },
  ];
  const shown = columns.filter(({ title }) => title !== "Recorded" || attempts.some((one) => one.attempt?.recorded));
  return [
    el("h1", "", contestant),
    el("p", "lead", `${counted(attempts.length, "attempt")} at `, link(["problem", problem.name], problem.name)),
    card("", dataTable("", shown, attempts)),
  ];
}
