// The cases of one submission, each of which opens to show what happened.

import { isFailure, verdictOn } from "./data.js";
import { address, el, link } from "./dom.js";
import { evidence, repeatCommand } from "./evidence.js";
import { badge, card, flag, memory, placeOf, timeBar } from "./parts.js";

/** @import { Particulars, Problem, Submission } from "./data.js" */

/**
 * Failures come first, and the first of them is open unless the link names a case.
 * @param {Problem} problem @param {Submission} submission @param {Particulars} about
 * @param {{caseName?: string, isOwnView?: boolean, hidesOthers?: boolean}} options
 *   In its own view, the link follows the open case.
 */
export function caseCards(problem, submission, about, { caseName, isOwnView, hidesOthers }) {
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
      about.warm?.includes(at) && el("small", "", " warm"),
      notes.get(at)?.attempts && flag("borderline"),
    );
    const used = [timeBar(submission.times[at], problem), el("span", "memory", memory(about.kibibytes[at]))];
    const summary = el("summary", "", badge(verdict), name, used);
    const details = el("details", at === opened && caseName ? "case target" : "case", summary);
    const fill = () => {
      if (details.children.length > 1) return;
      const command = isFailure(verdict) && about.repeat && repeatCommand(about.repeat, problem.name, test);
      const others =
        !hidesOthers && el("p", "keys", link(["case", problem.name, test.name], "How others did on this case"));
      details.append(el("div", "evidence", evidence(test, notes.get(at), isFailure(verdict)), command, others));
    };
    details.addEventListener("toggle", fill);
    summary.addEventListener("click", () => {
      if (isOwnView && !details.open)
        history.replaceState(history.state, "", address(...placeOf(submission), test.name));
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
