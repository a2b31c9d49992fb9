// Reads the JSON that the page embeds.

/**
 * @typedef {{name: string, public: boolean, description?: string, command?: string, input: ?string,
 *   answer: ?string}} Test
 * @typedef {{case: string, alike: number, ran: number}} Suspect
 * @typedef {{name: string, max_score: number, time_limit_us: number, memory_limit_bytes: number, cases: Test[],
 *   rubric: {name: string, points: number, given_by: string}[],
 *   suspects: [Suspect, string][], gap: ?string, hint_groups: [string, string[]][]}} Problem
 * @typedef {{name: string, total: ?number}} Contestant
 * @typedef {{name: string, verdict: string, case: ?string, score: number, max_score: number, cpu_us: ?number,
 *   expected: string[], unexpected: boolean}} Subtask
 * @typedef {{contestant: string, problem: string, verdict: string, score: ?number, pending: string[], late: ?string,
 *   expected: string, unexpected: boolean, missed_score?: string, subtasks?: Subtask[], refuted: boolean,
 *   pattern: ?number, letters: string, times: (?number)[], attempt?: Attempt, not_attempted?: boolean}} Submission
 * @typedef {{number: number, words: string, time: ?string, is_outside: boolean, points: ?number, recorded: ?string,
 *   differs: boolean}} Attempt
 * @typedef {{text: string, is_provisional: boolean}} Figure
 * @typedef {{rank: Figure, range: ?string, contestant: string, figures: Figure[],
 *   cells: {text: string, in_words: string, kind: string}[]}} BoardRow
 * @typedef {{title: string, figures: string[], problems: {name: string, heading: string}[], rows: BoardRow[],
 *   legend: string, caveats: string[]}} Board
 * @typedef {{cells: string[], attempt: ?string[]}} ChangeRow
 * @typedef {{title: string, headings: string[], rows: ChangeRow[]}} ChangeTable
 * @typedef {{severity: string, problem: ?string, file: ?string, line: ?number, message: string, help: ?string,
 *   about?: {topic?: string}}} Finding
 * @typedef {{outcome: ?string, max: number, problems: Problem[], contestants: Contestant[],
 *   submissions: Submission[], other_attempts: Submission[], board: ?Board,
 *   rejudging: ?{summary: string, tables: ChangeTable[]}, findings: Finding[], documents_at: string,
 *   steps: ?{mark_command: string, sheet: string, report_command: string}}} Summary
 * @typedef {{line: number, before: string, marked: string, after: string}} Side
 * @typedef {{changed: boolean, sides: (?Side)[]}} Pair
 * @typedef {{diff: ?Pair[], output: string, stderr: string, transcript: ?string}} Excerpts
 * @typedef {{at: number, message: string, score?: number, attempts?: {verdict: string, cpu_us: number}[],
 *   excerpts?: Excerpts}} Note
 * @typedef {{verdict: string, message: string, input: string, answer: string, output: string,
 *   stderr: string, origin?: string}} Counterexample
 * @typedef {{file: string, line: number}} Place
 * @typedef {{place: ?Place, text: string}} Remark
 * @typedef {{name: string, kind: string, is_document: boolean, size: ?string, problem: ?string,
 *   earlier_attempt: ?string, copy: ?string, absence: ?string, content: ?(string | {element: string} | null)[],
 *   is_cut: boolean}} Handed
 * @typedef {{words: string, language: ?string, account: string[], comment: ?string, line_comments: Remark[],
 *   hints: string[], remarks: [string, Remark[]][], message: ?string, repeat: ?string, counterexample: ?Counterexample,
 *   sources: {name: string, text: string}[], kibibytes: (?number)[], warm?: number[], notes: Note[]}} Particulars
 */

/** @param {string} id */
export const embedded = (id) => document.getElementById(id)?.textContent ?? "";

/** @type {Summary} */
export const report = JSON.parse(embedded("summary"));

const allSubmissions = [...report.submissions, ...report.other_attempts];

/** @type {string[] | undefined} */
let particularsLines;

/** @param {Submission} submission @returns {Particulars} */
export function particularsOf(submission) {
  particularsLines ??= embedded("particulars").split("\n");
  return JSON.parse(particularsLines[allSubmissions.indexOf(submission)]);
}

/** The files that a contestant handed in beside the programs. @param {string} contestant @returns {Handed[]} */
export function documentsOf(contestant) {
  const row = report.contestants.findIndex((one) => one.name === contestant);
  return JSON.parse(embedded("documents").split("\n")[row] ?? "[]");
}

/** @type {Map<string, Submission[]>} */
const attemptsByCell = new Map();
for (const one of allSubmissions) {
  if (!one.attempt) continue;
  const key = JSON.stringify([one.problem, one.contestant]);
  const attempts = attemptsByCell.get(key) ?? [];
  attempts[one.attempt.number - 1] = one;
  attemptsByCell.set(key, attempts);
}

/** A contestant's attempts in a contest, from the first. @param {string} problem @param {string} contestant */
export const attemptsAt = (problem, contestant) => attemptsByCell.get(JSON.stringify([problem, contestant])) ?? [];

/** @param {Problem} problem */
export const submissionsTo = (problem) => report.submissions.filter((one) => one.problem === problem.name);

/** @type {Record<string, string>} */
export const WORDS = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RTE: "run-time error",
  CE: "compile error",
  JE: "could not be judged",
  MISSING: "nothing handed in",
  SKIPPED: "not run",
};

const BY_LETTER = new Map(Object.keys(WORDS).map((code) => [code === "MISSING" ? "-" : code[0], code]));

/** @param {Submission} submission @param {number} at */
export const verdictOn = (submission, at) => BY_LETTER.get(submission.letters[at]) ?? "SKIPPED";

/** Whether the program itself is to blame. @param {string} verdict */
export const isFailure = (verdict) => !["AC", "SKIPPED", "JE"].includes(verdict);

/** @param {Submission} submission */
export function slowestOf(submission) {
  const times = submission.times.filter((time) => time !== null);
  return times.length ? times.reduce((a, b) => Math.max(a, b)) : null;
}

/** For each case of a problem, how many submissions pass it and how many fail it. @param {Problem} problem */
export function caseOutcomes(problem) {
  const outcomes = problem.cases.map(() => ({ passed: 0, failed: 0 }));
  for (const one of submissionsTo(problem)) {
    outcomes.forEach((outcome, at) => {
      const verdict = verdictOn(one, at);
      if (verdict === "AC") outcome.passed += 1;
      else if (isFailure(verdict)) outcome.failed += 1;
    });
  }
  return outcomes;
}
