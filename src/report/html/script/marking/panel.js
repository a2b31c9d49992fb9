// The score of one submission, with the fields of its rubric.

import { el } from "../dom.js";
import { pointsText } from "../parts.js";
import { accountList } from "../submission.js";
import { cellField } from "./fields.js";
import { questions, sheetFindings, teammateMarks, undoneNotice } from "./notices.js";
import { actionButton } from "./wording.js";

/** @import { Problem } from "../data.js" */
/** @import { Comments } from "./comments.js" */
/** @import { CellField } from "./fields.js" */
/** @import { Connection } from "./saving.js" */
/** @import { Entered, LineComment, Mark, Standing } from "./server.js" */

const pointsInput = () => el("input", { inputmode: "decimal", autocomplete: "off" });

/** @param {string} label @param {CellField} field @param {number} max @param {HTMLElement} [note] */
const pointsRow = (label, field, max, note) =>
  el(
    "div",
    "field",
    el("label", "", el("span", "", label), field.input),
    el("span", "muted", `/ ${max}`),
    note,
    field.failure,
  );

/** @param {Problem} problem @param {Connection} connection @param {Comments} comments @param {(text: string) => string} mask */
export function markingPanel(problem, connection, comments, mask) {
  const items = problem.rubric.map(({ name, points }) => {
    /** @param {Entered} entered */
    const valueIn = ({ items }) => (Object.hasOwn(items, name) ? items[name] : "");
    return cellField(connection, pointsInput(), { item: name }, valueIn, points);
  });
  const override = cellField(connection, pointsInput(), "override", (entered) => entered.override, problem.max_score);
  const comment = cellField(connection, el("textarea", { rows: "2" }), "comment", (entered) => entered.comment);
  const itemsOfPerson = items.filter((_, at) => problem.rubric[at].given_by === "person");
  const openItems = () =>
    items.filter(
      (field, at) => field.isRefused() || (connection.standing.marks[at].points === null && !field.input.value),
    );
  items.forEach((field, at) =>
    field.input.addEventListener("entered", () => {
      const nextOfPerson = itemsOfPerson.find((one) => items.indexOf(one) > at);
      (openItems().find((one) => one !== field) ?? nextOfPerson)?.focus();
    }),
  );

  const itemRows = problem.rubric.map((item, at) => {
    const note = connection.draw(
      el("small"),
      (standing) => markNote(standing, at, mask),
      (words) => [words],
    );
    connection.observe(({ marks }) => (items[at].input.placeholder = String(givenOf(marks[at]) ?? "")));
    return pointsRow(item.name, items[at], item.points, note);
  });
  const general = el("div", { class: "general", tabindex: "-1" });
  const addGeneral = () => comments.add(null, general);
  general.append(
    commentList(connection, comments, general, mask),
    actionButton("Add a comment on the whole work", addGeneral),
  );

  const element = el(
    "section",
    { class: "card", "aria-label": "Marks" },
    el(
      "div",
      "headline",
      connection.draw(
        el("strong", "points"),
        ({ score, pending }) => pointsText(score, problem.max_score, pending.length > 0),
        (words) => [words],
      ),
      connection.status,
    ),
    connection.outage,
    connection.draw(el("div"), ({ undone }) => undone, undoneNotice),
    connection.draw(
      el("div"),
      ({ account }) => account.map(mask),
      (lines) => [accountList(lines)],
    ),
    questions(problem, connection, mask),
    connection.draw(el("div"), ({ entered }) => entered.of_teammates, teammateMarks),
    itemRows,
    pointsRow("Override", override, problem.max_score),
    el("label", "text", "Note to the student", comment.input),
    comment.failure,
    general,
    connection.draw(el("div"), ({ findings }) => findings, sheetFindings),
  );
  return {
    element,
    override,
    comment,
    addGeneral,
    unsaved: () => [...items, override, comment].filter((field) => field.isUnsaved()),
    /** The field for points that `target` is, if it is one. @param {?EventTarget} target */
    markFieldAt: (target) => [...items, override].find((field) => field.input === target),
    /** Puts the focus where a mark is typed. */
    startMark() {
      const isOverride = connection.standing.score === null || override.isRefused();
      const field = isOverride ? override : (openItems()[0] ?? itemsOfPerson[0] ?? items[0]);
      if (field) field.focus();
      else connection.say("No rubric: o sets the whole score", "failed");
    },
    /** Not for an item whose tool has failed: nobody has looked at that yet. */
    giveFullMarks() {
      const fields = openItems().filter((field) => itemsOfPerson.includes(field) && !field.isRefused());
      for (const field of fields) field.enter(String(problem.rubric[items.indexOf(field)].points));
      if (!fields.length) connection.say("f fills only your own pending items", "failed");
    },
  };
}

/** What a machine, a teammate's row or the field gave, before deductions. @param {Mark} mark */
const givenOf = ({ points, deducted }) => (points === null ? null : Number((points + (deducted ?? 0)).toFixed(6)));

/** What stands beside the field of an item. @param {Standing} standing @param {number} at @param {(text: string) => string} mask */
function markNote({ marks, undecided, is_overridden }, at, mask) {
  const { name, points, deducted } = marks[at];
  if (is_overridden) return "overridden";
  if (points !== null) return deducted ? `− ${deducted} = ${points}` : null;
  const reason = undecided.find(([item]) => item === name)?.[1];
  return reason ? `pending: ${mask(reason)}` : "pending";
}

/** All comments, since some have no line. @param {Connection} connection @param {Comments} comments @param {HTMLElement} host @param {(text: string) => string} mask */
function commentList(connection, comments, host, mask) {
  /** @param {LineComment} comment */
  const where = ({ place }) => place && `${mask(place.file)}:${place.line}`;
  return connection.draw(
    el("div"),
    (standing) => [standing.comments, standing.entered.stale_comments],
    ([current, stale]) => [
      ...current.map((one) => comments.draw(one, host, where(one))),
      ...stale.map((one) => comments.draw(one, host, ["earlier upload", where(one)].filter(Boolean).join(", "))),
    ],
  );
}
