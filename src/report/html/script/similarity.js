// Programs that are alike: ranked pairs, clusters, and two sources side by side.

import { embedded, particularsOf, report } from "./data.js";
import { el, link } from "./dom.js";
import { bar, card, counted, excerpt, flag, notice } from "./parts.js";
import { dataTable } from "./table.js";

/** @import { Child } from "./dom.js" */
/** @import { Column } from "./table.js" */

/**
 * @typedef {{name: string, text: string}} ComparedFile
 * @typedef {{name: string, attempt: ?number, is_past: boolean, authors: string[],
 *   sources: ?ComparedFile[]}} ComparedProgram
 * @typedef {[file: number, first: number, last: number]} PassageLines
 * @typedef {{first: PassageLines, second: PassageLines, is_common: boolean}} Passage
 * @typedef {{first: number, second: number, similarity: number, rank: number, stands_out: boolean,
 *   threshold: number, passages: Passage[],
 *   wrong_outputs: {case: string, authors: number, excerpt: ?string}[]}} SimilarPair
 * @typedef {{names: string[], pairs: number, lowest: number, highest: number}} Cluster
 * @typedef {{problem: string, compared: number, too_short: number, unread: number, histogram: number[],
 *   equal_majority: ?number, standing_out: number, programs: Record<number, ComparedProgram>,
 *   pairs: SimilarPair[], clusters: Cluster[]}} Comparison
 */

const SIMILARITY_CAVEAT =
  "Similarity is a reason to read two programs, and does not say why they are alike. " +
  "It changes no score and is in no feedback.";
const HUNDREDTHS_IN_COLUMN = 5;
const PASSAGE_COLOURS = 4;

/** @type {Comparison[]} */
const comparisons = JSON.parse(embedded("similarity"));

/** Rounded down, so that only a full match reads as 100%. @param {number} share */
const hundredths = (share) => Math.floor(Math.round(share * 1000) / 10);

/** @param {number} share */
const wholePercent = (share) => `${hundredths(share)}%`;

/** @param {Comparison} comparison */
const countOfPairs = ({ histogram }) => histogram.reduce((sum, count) => sum + count, 0);

/** @param {Comparison} comparison @param {SimilarPair} pair */
const programsOfPair = ({ programs }, pair) => [programs[pair.first], programs[pair.second]];

/** @param {Comparison} comparison @param {SimilarPair} pair */
const namesOfPair = (comparison, pair) => programsOfPair(comparison, pair).map((program) => program.name);

/** @param {Comparison} comparison @param {SimilarPair} pair @param {...Child} children */
const pairLink = (comparison, pair, ...children) =>
  link(["similarity", comparison.problem, ...namesOfPair(comparison, pair)], ...children);

/** Whether the report has a view of similarity. */
export const hasSimilarity = () => comparisons.length > 0;

/** The view at `#/similarity/...`, or null if the address names none. @type {(parts: string[]) => ?Child[]} */
export function similarityView([problem, first, second]) {
  const chosen = comparisons.filter((comparison) => !problem || comparison.problem === problem);
  if (chosen.length === 0) return null;
  if (first === undefined) {
    chosen.sort((a, b) => Number(b.standing_out > 0) - Number(a.standing_out > 0));
    return [el("h1", "", "Similarity"), el("p", "lead", SIMILARITY_CAVEAT), ...chosen.map(comparisonCard)];
  }
  const [comparison] = chosen;
  const pair = comparison.pairs.find((one) => {
    const names = namesOfPair(comparison, one);
    return names[0] === first && names[1] === second;
  });
  return pair ? similarPairView(comparison, pair) : null;
}

/** Notices of the pairs that stand out: the class's, or one contestant's. @type {(contestant?: string) => Child[]} */
export function similarityNotices(contestant) {
  const links = comparisons
    .filter((comparison) => comparison.standing_out > 0)
    .flatMap((one) => (contestant === undefined ? [linkToPairs(one)] : linksToCounterparts(one, contestant)));
  const listed = links.flatMap((one, at) => (at ? [", ", one] : [one]));
  return links.length > 0 ? [notice("note", "Similarity", "Worth reading side by side: ", ...listed)] : [];
}

/** @param {Comparison} comparison */
const linkToPairs = ({ problem, standing_out }) =>
  link(["similarity", problem], `${counted(standing_out, "pair")} in ${problem}`);

/** @param {Comparison} comparison @param {string} contestant */
function linksToCounterparts(comparison, contestant) {
  const links = [];
  for (const pair of comparison.pairs.filter((one) => one.stands_out)) {
    const both = programsOfPair(comparison, pair);
    const own = both.findIndex((program) => program.authors.includes(contestant));
    if (own < 0) continue;
    const words = `${comparison.problem} with ${both[1 - own].name} (${wholePercent(pair.similarity)})`;
    links.push(pairLink(comparison, pair, words));
  }
  return links;
}

/** @param {Comparison} comparison @param {number} at */
function comparisonCard(comparison, at) {
  const { problem, pairs, standing_out } = comparison;
  const counts = [equalMajorityNotice(comparison), el("p", "muted", coverageInWords(comparison))];
  if (pairs.length === 0) {
    return card(problem, el("p", "", "No pair has enough code of its own to tell anything."), counts);
  }
  const standing = pairs.filter((pair) => pair.stands_out);
  const others = pairs.filter((pair) => !pair.stands_out);
  const foldedOthers =
    others.length > 0 &&
    el(
      "details",
      standing.length === 0 && comparison.equal_majority ? { open: "" } : "",
      el("summary", "", standing.length > 0 ? "The closest of the other pairs" : "The closest pairs"),
      el("p", "muted", "These are below the threshold, or share little that is rare. One of them may still be a copy."),
      pairTable(`others${at}`, comparison, others),
    );
  if (standing.length === 0) return card(problem, el("p", "", "No pair stands out."), counts, foldedOthers);
  const unlisted = standing_out > standing.length && " Each author's closest five are listed.";
  return card(
    problem,
    el("p", "", `${counted(standing_out, "pair")} ${standing_out === 1 ? "stands" : "stand"} out.`, unlisted),
    counts,
    pairTable(`pairs${at}`, comparison, standing),
    clusterList(comparison),
    countOfPairs(comparison) > 1 && el("h3", "", "All pairs, by similarity"),
    pairsChart(comparison, null),
    foldedOthers,
  );
}

/** @param {Comparison} comparison */
function equalMajorityNotice({ equal_majority }) {
  if (!equal_majority) return null;
  const words = `${equal_majority} have the same program. As they are most of the class, their pairs do not stand out.`;
  return notice("note", "Same program", words, " If you handed it out, put it in the problem's starter/.");
}

/** @param {Comparison} comparison */
function coverageInWords({ compared, too_short, unread }) {
  const parts = [`${compared} compared`];
  if (too_short > 0) parts.push(`${too_short} too short to tell`);
  if (unread > 0) parts.push(`${unread} in another language or too large to parse`);
  return parts.join(" · ");
}

/** @param {string} id @param {Comparison} comparison @param {SimilarPair[]} pairs */
function pairTable(id, comparison, pairs) {
  /** @param {SimilarPair} pair */
  const names = (pair) => namesOfPair(comparison, pair).join(" and ");
  /** @type {Column<SimilarPair>[]} */
  const columns = [
    { title: "Pair", cell: (pair) => pairLink(comparison, pair, names(pair)), key: names },
    {
      title: "Similarity",
      cell: (pair) => el("span", "gauge", bar(pair.similarity), wholePercent(pair.similarity)),
      key: (pair) => -pair.similarity,
    },
  ];
  /** @param {SimilarPair} pair */
  const flags = (pair) => [
    pair.wrong_outputs.length > 0 && flag("same wrong output"),
    comparison.programs[pair.second].is_past && flag("earlier year"),
  ];
  if (pairs.some((pair) => flags(pair).some(Boolean))) columns.push({ title: "Also", cell: flags });
  return el("div", "similar-pairs", dataTable(id, columns, pairs));
}

/** @param {Comparison} comparison */
function clusterList({ clusters }) {
  if (clusters.length === 0) return null;
  const items = clusters.map(({ names, pairs, lowest, highest }) => {
    const range = [...new Set([lowest, highest].map(wholePercent))].join(" to ");
    return el("li", "", names.join(", "), " ", el("small", "", `(${counted(pairs, "pair")}, ${range})`));
  });
  return [el("h3", "", "Clusters"), el("ul", "clusters", items)];
}

/** How many pairs are how alike. @param {Comparison} comparison @param {?SimilarPair} pair */
function pairsChart(comparison, pair) {
  if (countOfPairs(comparison) < 2) return null;
  const counts = new Array(100 / HUNDREDTHS_IN_COLUMN).fill(0);
  comparison.histogram.forEach((count, at) => (counts[Math.floor(at / HUNDREDTHS_IN_COLUMN)] += count));
  const own = pair && Math.floor(Math.min(hundredths(pair.similarity), 99) / HUNDREDTHS_IN_COLUMN);
  const most = Math.max(...counts);
  const columns = counts.map((count, at) => {
    const title = `${counted(count, "pair")} from ${at * HUNDREDTHS_IN_COLUMN}%`;
    const column = el("span", { class: at === own ? "own" : "", title });
    // On a linear scale, one pair among thousands would not show.
    column.style.height = `${(Math.log1p(count) / Math.log1p(most)) * 100}%`;
    return column;
  });
  const scale = [0, 0.25, 0.5, 0.75, 1].map((share) => el("small", "", wholePercent(share)));
  const label = `Half of all pairs are below ${medianOfPairs(comparison)}%.`;
  return el(
    "div",
    "pairs-chart",
    el("div", { class: "pair-counts", role: "img", "aria-label": label }, columns),
    el("div", { class: "pair-scale", "aria-hidden": "true" }, scale),
    el("small", "", `${label} Heights are logarithmic.`, pair && " This pair's column is outlined."),
  );
}

/** The end of the hundredth that holds the median. @param {Comparison} comparison */
function medianOfPairs(comparison) {
  let left = countOfPairs(comparison) / 2;
  return comparison.histogram.findIndex((count) => (left -= count) <= 0) + 1;
}

/** @param {Comparison} comparison @param {SimilarPair} pair */
function similarPairView(comparison, pair) {
  const { problem } = comparison;
  const outputs = pair.wrong_outputs.map((output) => [
    el("p", "", link(["case", problem, output.case], output.case), `: ${output.authors} in the class have it.`),
    output.excerpt !== null && excerpt("output", output.excerpt),
  ]);
  return [
    el("h1", "", namesOfPair(comparison, pair).join(" and ")),
    el("p", "lead", link(["similarity", problem], `All pairs in ${problem}`), ` · ${SIMILARITY_CAVEAT}`),
    card(
      `${wholePercent(pair.similarity)} alike`,
      el("p", "", standingInWords(comparison, pair)),
      pairsChart(comparison, pair),
    ),
    outputs.length > 0 && card("The same wrong output", outputs.flat()),
    card("Shared passages", sourcesSideBySide(comparison, pair)),
  ];
}

/** @param {Comparison} comparison @param {SimilarPair} pair */
function standingInWords(comparison, pair) {
  const all = countOfPairs(comparison);
  const rank = all > 1 ? `Rank ${pair.rank} of ${all} pairs.` : "There is no other pair to compare with.";
  const threshold = wholePercent(pair.threshold);
  if (pair.stands_out) return `${rank} It stands out, which here takes ${threshold} and much code that is rare.`;
  if (pair.similarity < pair.threshold) return `${rank} It does not stand out, which here takes ${threshold}.`;
  return `${rank} It does not stand out: what they share is short or widespread.`;
}

/** @param {Comparison} comparison @param {SimilarPair} pair */
function sourcesSideBySide(comparison, { passages, first, second }) {
  const panes = [
    sourcePane(comparison.problem, comparison.programs[first], passages, "first"),
    sourcePane(comparison.problem, comparison.programs[second], passages, "second"),
  ];
  const both = el("div", "source-panes", panes);
  both.addEventListener("click", ({ target }) => {
    const line = target instanceof Element ? target.closest("[data-passage]") : null;
    if (line && getSelection()?.isCollapsed) showCounterpart(panes, line);
  });
  const legend = "A passage has the same number on both sides; choose it to see its counterpart.";
  const common = passages.some((passage) => passage.is_common) && " Most of the class has the grey ones.";
  return [el("p", "muted", passages.length > 0 ? legend : "They share only short pieces.", common), both];
}

/**
 * @param {string} problem @param {ComparedProgram} program
 * @param {Passage[]} passages @param {"first" | "second"} side
 */
function sourcePane(problem, program, passages, side) {
  const submission = report.submissions.find((one) => one.problem === problem && one.contestant === program.authors[0]);
  const files = program.sources ?? (submission ? particularsOf(submission).sources : []);
  const name = submission ? link(["submission", problem, submission.contestant], program.name) : program.name;
  const figures = files.map((file, at) => {
    const lines = file.text
      .replace(/\n$/, "")
      .split("\n")
      .map((text) => el("li", "", text));
    passages.forEach((passage, number) => {
      const [place, from, to] = passage[side];
      if (place === at) markPassage(lines.slice(from - 1, to), number, passage.is_common);
    });
    return el("figure", "", el("figcaption", "", file.name), el("ol", "compared-source", lines));
  });
  const attempt = program.attempt !== null && el("small", "", ` attempt ${program.attempt}`);
  return el("div", "source-pane", el("h3", "", name, attempt), el("div", "pane-files", figures));
}

/**
 * A line that two passages share keeps the first.
 * @param {HTMLElement[]} lines @param {number} at @param {boolean} isCommon
 */
function markPassage(lines, at, isCommon) {
  const free = lines.filter((line) => !line.dataset.passage);
  for (const line of free) {
    line.dataset.passage = String(at + 1);
    line.className = isCommon ? "passage common" : `passage colour-${at % PASSAGE_COLOURS}`;
  }
  const label = { class: "passage-number", "data-passage": String(at + 1), "aria-label": `Passage ${at + 1}` };
  (free[0] ?? lines[0])?.prepend(el("button", label));
}

/**
 * Marks a passage on both sides, and brings the other side's level with it.
 * @param {HTMLElement[]} panes @param {Element} chosen
 */
function showCounterpart(panes, chosen) {
  const number = chosen.getAttribute("data-passage");
  for (const part of panes.flatMap((pane) => [...pane.querySelectorAll("[data-passage]")])) {
    part.classList.toggle("chosen", part.getAttribute("data-passage") === number);
  }
  const [own, other] = panes[0].contains(chosen) ? panes : [panes[1], panes[0]];
  const [start, counterpart] = [own, other].map((pane) => pane.querySelector("button.chosen"));
  const files = other.querySelector(".pane-files");
  if (!start || !counterpart || !files) return;
  const isBeside = own.offsetTop === other.offsetTop;
  const level = (isBeside ? start : files).getBoundingClientRect().top;
  const top = files.getBoundingClientRect().top;
  files.scrollTop += counterpart.getBoundingClientRect().top - Math.max(level, top);
}
