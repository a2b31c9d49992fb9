// One submission: its score, its documents, its cases and its source.

import { caseCards } from "./cases.js";
import { documentsOf, particularsOf, report, submissionsTo } from "./data.js";
import { documentCards, otherFilesCard } from "./documents.js";
import { el, link } from "./dom.js";
import { counterexampleCard } from "./evidence.js";
import { remarkCard, sourceCard } from "./listing.js";
import { attemptFlag, badge, card, excerpt, flag, neighbours, notice, placeOf, pointsText } from "./parts.js";
import { isOpen, markingLink, pendingNotice } from "./pending.js";

/** @import { Particulars, Problem, Submission } from "./data.js" */

/** @param {Problem} problem @param {Submission} submission @param {string | undefined} caseName */
export function submissionView(problem, submission, caseName) {
  const { contestant, score, pending } = submission;
  const [about, files] = [particularsOf(submission), documentsOf(contestant)];
  const points = el("strong", "points", pointsText(score, problem.max_score, pending.length > 0));
  const peers = submissionsTo(problem);
  const place = peers.findIndex((one) => one.contestant === contestant);
  return [
    el("div", "headline", el("h1", "", contestant), !report.outcome && points),
    el(
      "p",
      "lead",
      verdictLine(submission, about),
      [" · ", link(["problem", problem.name], problem.name)],
      !report.outcome && [" · ", link(["student", contestant], "All their work")],
    ),
    neighbours(peers, place, (one) => [placeOf(one), one.contestant]),
    ...scoreParts(submission, about),
    ...documentCards(files, problem.name, pending.length > 0),
    ...diagnosis(submission, about),
    ...caseCards(problem, submission, about, { caseName, isOwnView: true }),
    ...sourceCards(about),
    otherFilesCard(files, problem.name),
  ];
}

/** @param {Submission} submission @param {Particulars} about */
export const verdictLine = (submission, about) => [
  badge(submission.verdict),
  ` ${about.words}`,
  about.language && ` · ${about.language}`,
  submission.expected && ` · expected ${submission.expected}`,
  submission.unexpected && flag("unexpected"),
  attemptFlag(submission),
];

/** @param {string[]} lines */
export const accountList = (lines) =>
  lines.length > 0 &&
  el(
    "ul",
    "account",
    lines.map((line) => el("li", "", line)),
  );

/** How the score comes about, and what people have added to it. @param {Submission} submission @param {Particulars} about */
export const scoreParts = (submission, about) => [
  attemptLine(submission),
  accountList(about.account),
  unjudgedNotice(submission, about),
  !report.outcome && (isOpen(submission) ? pendingNotice(submission) : wayToChangeMarks(submission)),
  about.comment && notice("note", "Comment", about.comment),
  remarkCard("Comments on the work", about.line_comments),
];

/** @param {Submission} submission */
function wayToChangeMarks(submission) {
  const toScreen = markingLink(submission, "Change the marks");
  return toScreen && el("p", "", toScreen);
}

/** @param {Submission} submission @param {Particulars} about */
export const unjudgedNotice = (submission, about) =>
  submission.verdict === "JE" && notice("error", "Not the program's fault", about.message);

/** What the tools found. @param {Submission} submission @param {Particulars} about */
export const diagnosis = ({ verdict }, about) => [
  ...about.hints.map((hint) => notice("note", "Hint", hint)),
  ...about.remarks.map(([caption, remarks]) => remarkCard(caption, remarks)),
  verdict !== "JE" &&
    about.message &&
    card("", excerpt(verdict === "CE" ? "The compiler said" : "Message", about.message)),
  about.counterexample && counterexampleCard(about.counterexample, verdict === "AC"),
];

/** @param {Particulars} about */
export function sourceCards(about) {
  const remarks = [...about.line_comments, ...about.remarks.flatMap(([, list]) => list)];
  return about.sources.map((source) => sourceCard(source, remarks));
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
