// All the work of one contestant.

import { caseCards } from "./cases.js";
import { documentsOf, particularsOf, report } from "./data.js";
import { documentCards, otherFilesCard } from "./documents.js";
import { el } from "./dom.js";
import { standings } from "./overview.js";
import { flag, neighbours, pointsText, submissionLink } from "./parts.js";
import { similarityNotices } from "./similarity.js";
import { diagnosis, scoreParts, sourceCards, verdictLine } from "./submission.js";

/** @import { Problem, Submission } from "./data.js" */

/** @param {number} at The contestant's place in the class. */
export function studentView(at) {
  const { name, total } = report.contestants[at];
  const own = report.submissions.filter((one) => one.contestant === name);
  const isPending = own.some((one) => one.pending.length > 0);
  const files = documentsOf(name);
  const rows = standings();
  const place = rows.findIndex((row) => row.name === name);
  const sections = report.problems.map((problem) => {
    const submission = own.find((one) => one.problem === problem.name);
    return submission && problemSection(problem, submission);
  });
  return [
    el("div", "headline", el("h1", "", name), el("strong", "points", pointsText(total, report.max, isPending))),
    el("p", "lead", "All their work", rows[place].flags.map(flag)),
    neighbours(rows, place, (row) => [["student", row.name], row.name]),
    ...similarityNotices(name),
    ...documentCards(files, null, isPending),
    ...sections,
    otherFilesCard(files, null),
  ];
}

/** The cases that passed are left to the submission's own view. @param {Problem} problem @param {Submission} submission */
function problemSection(problem, submission) {
  const about = particularsOf(submission);
  const points = pointsText(submission.score, problem.max_score, submission.pending.length > 0);
  const [unjudged, failed] = caseCards(problem, submission, about, {});
  const passed = [...submission.letters].filter((letter) => letter === "A").length;
  return el(
    "section",
    "work",
    el("div", "headline", el("h2", "", submissionLink(submission, problem.name)), el("strong", "", points)),
    el(
      "p",
      "lead",
      verdictLine(submission, about),
      submission.letters && ` · passes ${passed} of ${problem.cases.length}`,
    ),
    scoreParts(submission, about),
    diagnosis(submission, about),
    [unjudged, failed],
    sourceCards(about),
  );
}
