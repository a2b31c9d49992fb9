// One submission: its score, its cases and its source.

import { isFailure, particularsOf, report, verdictOn } from "./data.js";
import { address, el, link } from "./dom.js";
import { counterexampleCard, evidence, repeatCommand } from "./evidence.js";
import { badge, card, excerpt, flag, memory, notice, placeOf, timeBar } from "./parts.js";

/** @import { Particulars, Problem, Submission } from "./data.js" */

/** @param {Problem} problem @param {Submission} submission @param {string | undefined} caseName */
export function submissionView(problem, submission, caseName) {
  const about = particularsOf(submission);
  const soFar = submission.pending.length ? " so far" : "";
  const points = submission.score === null ? "No score" : `${submission.score} of ${problem.max_score} points${soFar}`;
  const isUnjudged = submission.verdict === "JE";
  return [
    el("div", "headline", el("h1", "", submission.contestant), !report.outcome && el("strong", "points", points)),
    el(
      "p",
      "lead",
      [badge(submission.verdict), ` ${about.words} · `, link(["problem", problem.name], problem.name)],
      about.language && ` · ${about.language}`,
      submission.expected && ` · expected ${submission.expected}`,
      submission.unexpected && flag("unexpected"),
    ),
    attemptLine(submission),
    about.account.length > 0 &&
      el(
        "ul",
        "account",
        about.account.map((line) => el("li", "", line)),
      ),
    isUnjudged && notice("error", "Not the program's fault", about.message),
    submission.pending.length > 0 && notice("warning", "Pending", submission.pending.join(", ")),
    about.comment && notice("note", "Comment", about.comment),
    about.documents.length > 0 && notice("note", "Documents", about.documents.join(", ")),
    ...about.hints.map((hint) => notice("note", "Hint", hint)),
    ...about.remarks.map(([caption, remarks]) => card("", excerpt(caption, remarks.join("\n")))),
    !isUnjudged &&
      about.message &&
      card("", excerpt(submission.verdict === "CE" ? "The compiler said" : "Message", about.message)),
    about.counterexample && counterexampleCard(about.counterexample, submission.verdict === "AC"),
    ...caseCards(problem, submission, about, caseName),
    ...about.sources.map((source) => card(source.name, listing(source.text))),
  ];
}

/** Its place in a contest. @param {Submission} submission */
function attemptLine({ problem, contestant, attempt }) {
  if (!attempt) return null;
  return el(
    "p",
    "lead",
    attempt.words,
    attempt.time && ` at ${attempt.time}`,
    attempt.is_outside && flag("not counted"),
    attempt.recorded && ` · recorded as ${attempt.recorded}`,
    attempt.differs && flag("differs"),
    [" · ", link(["attempts", problem, contestant], "All attempts")],
  );
}

/**
 * Failures come first, and the first of them is open unless the link names a case.
 * @param {Problem} problem @param {Submission} submission @param {Particulars} about
 * @param {string | undefined} caseName
 */
function caseCards(problem, submission, about, caseName) {
  if (/^S*$/.test(submission.letters)) return [];
  const places = [...problem.cases.keys()].slice(0, submission.letters.length);
  const failed = places.filter((at) => isFailure(verdictOn(submission, at)));
  const opened = caseName === undefined ? failed[0] : problem.cases.findIndex((test) => test.name === caseName);
  const notes = new Map(about.notes.map((note) => [note.at, note]));

  /** @param {number} at */
  function row(at) {
    const [test, verdict] = [problem.cases[at], verdictOn(submission, at)];
    const name = el(
      "span",
      "name",
      test.name,
      test.public && el("small", "", " public"),
      notes.get(at)?.attempts && flag("borderline"),
    );
    const used = [timeBar(submission.times[at], problem), el("span", "memory", memory(about.kibibytes[at]))];
    const summary = el("summary", "", badge(verdict), name, used);
    const details = el("details", at === opened && caseName ? "case target" : "case", summary);
    const fill = () => {
      if (details.children.length > 1) return;
      const command = isFailure(verdict) && about.repeat && repeatCommand(about.repeat, problem.name, test);
      const others = el("p", "keys", link(["case", problem.name, test.name], "How others did on this case"));
      details.append(el("div", "evidence", evidence(test, notes.get(at), isFailure(verdict)), command, others));
    };
    details.addEventListener("toggle", fill);
    summary.addEventListener("click", () => {
      if (!details.open) history.replaceState(null, "", address(...placeOf(submission), test.name));
    });
    details.open = at === opened;
    if (details.open) fill();
    return details;
  }

  /** @param {string} title @param {number[]} chosen */
  const list = (title, chosen) =>
    chosen.length > 0 && card(`${title}: ${chosen.length} of ${places.length}`, chosen.map(row));
  /** @param {string} verdict */
  const given = (verdict) => places.filter((at) => verdictOn(submission, at) === verdict);
  return [
    list("Not judged", given("JE")),
    list("Failed", failed),
    list("Passed", given("AC")),
    list("Not run", given("SKIPPED")),
  ];
}

/** @param {string} source */
const listing = (source) =>
  el(
    "ol",
    "source",
    source
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => el("li", "", line)),
  );
