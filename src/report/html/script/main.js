// Shows the view that the address names.

import { report } from "./data.js";
import { currentRoute, el, link } from "./dom.js";
import { checkView, juryView } from "./jury.js";
import { overview } from "./overview.js";
import { caseView, problemView } from "./problem.js";
import { submissionView } from "./submission.js";

/** @param {string[]} parts */
function viewAt([kind, problemName, name, caseName]) {
  if (!kind) return report.outcome ? checkView() : overview();
  const problem = report.problems.find((one) => one.name === problemName);
  if (problem && kind === "problem") return report.outcome ? juryView(problem) : problemView(problem);
  const at = problem?.cases.findIndex((test) => test.name === name) ?? -1;
  if (problem && kind === "case" && at >= 0) return caseView(problem, at);
  const submission = report.submissions.find((one) => one.problem === problemName && one.contestant === name);
  if (problem && submission && kind === "submission") return submissionView(problem, submission, caseName);
  return [el("h1", "", "Not in this report"), el("p", "lead", "The link may be from another run.")];
}

function show() {
  const { parts } = currentRoute();
  const tabs = [link([], "Overview"), ...report.problems.map(({ name }) => link(["problem", name], name))];
  tabs[report.problems.findIndex(({ name }) => name === parts[1]) + 1].ariaCurrent = "true";
  document.querySelector("nav")?.replaceChildren(...tabs);
  const view = el("main", { tabindex: "-1" }, viewAt(parts));
  document.querySelector("main")?.replaceWith(view);
  document.title = `${view.querySelector("h1")?.textContent} · juror`;
  return view;
}

/** @param {HTMLElement} view */
function reveal(view) {
  scrollTo(0, 0);
  const target = view.querySelector(".target");
  (target?.querySelector("summary") ?? view).focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

addEventListener("hashchange", () => reveal(show()));
const firstView = show();
if (firstView.querySelector(".target")) reveal(firstView);
