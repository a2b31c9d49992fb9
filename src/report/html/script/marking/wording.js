// The form for a comment's text and deduction, with the comments that can be used again.

import { el } from "../dom.js";
import { counted } from "../parts.js";
import { inTurn } from "./server.js";

/** @import { Problem } from "../data.js" */
/** @import { Connection } from "./saving.js" */
/** @import { Wording } from "./server.js" */
/** @typedef {{text: string, item: string, deduction: string}} Typed */

const MOST_SUGGESTIONS = 8;

/** @param {Wording} wording */
export const costOf = ({ deduction }) => deduction && el("b", "cost", `−${deduction.points} ${deduction.item}`);

/** @param {Wording} wording @returns {Typed} */
const asTyped = ({ text, deduction }) => ({
  text,
  item: deduction?.item ?? "",
  deduction: String(deduction?.points ?? ""),
});

/** @param {string} label @param {() => void} action */
export function actionButton(label, action) {
  const button = el("button", { type: "button" }, label);
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {Connection} connection
 * @param {Problem} problem
 * @param {{label: string, wording?: Wording, changeOf: (typed: Typed) => object, onClose: () => void}} purpose
 *   With a `wording`, it changes that one. Without, it offers those in use.
 */
export function wordingForm(connection, problem, { label, wording, changeOf, onClose }) {
  const text = el("textarea", { rows: "2", "aria-label": "Comment on the work", placeholder: "Comment" });
  const deduction = el("input", { inputmode: "decimal", size: "4", "aria-label": "Deduction", placeholder: "0" });
  const item = el(
    "select",
    { "aria-label": "Item" },
    problem.rubric.map(({ name }) => el("option", { value: name }, name)),
  );
  const start = asTyped(wording ?? { text: "", deduction: null });
  [text.value, deduction.value] = [start.text, start.deduction];
  item.value = start.item || (problem.rubric.find((one) => one.given_by === "person")?.name ?? item.value);
  const typed = () => ({ text: text.value, item: item.value, deduction: deduction.value });
  const untouched = JSON.stringify(typed());
  const failure = el("p", { class: "failure", role: "alert" });
  const suggestions = el("div", "suggestions");
  const cost = problem.rubric.length > 0 && el("span", "", "Take ", deduction, " off ", item);
  const buttons = [actionButton(label, () => submit(typed())), actionButton("Cancel", close)];
  const form = el("div", "wording", text, el("div", "tools", cost, buttons), failure, suggestions);

  const isUnsaved = () => form.isConnected && (form.inert || isRefused() || JSON.stringify(typed()) !== untouched);
  const isRefused = () => form.isConnected && !form.inert && Boolean(failure.textContent);

  function close() {
    if (isUnsaved()) connection.say("");
    form.remove();
    onClose();
  }

  /** @param {Typed} chosen */
  function submit(chosen) {
    const wasRefused = isRefused();
    // Keys that follow at once are commands again, and no second Enter saves it twice.
    form.inert = true;
    onClose();
    inTurn(async () => {
      failure.textContent = await connection.send(changeOf(chosen));
      form.inert = false;
      if (!failure.textContent) form.remove();
      else if (wasRefused) text.focus();
    });
  }

  function suggest() {
    const sought = text.value.trim().toLowerCase();
    const known = connection.standing.reusable.filter(([one]) => one.text.toLowerCase().includes(sought));
    const buttons = known
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_SUGGESTIONS)
      .map(([one, uses]) => {
        const button = actionButton(one.text, () => submit(asTyped(one)));
        button.append(costOf(one) ?? "", el("small", "", counted(uses, "use")));
        return button;
      });
    suggestions.replaceChildren(...buttons);
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, shiftKey }) {
    const choices = [text, ...suggestions.querySelectorAll("button")];
    const place = choices.findIndex((one) => one === target);
    const isInText = target === text && text.value.includes("\n", text.selectionEnd);
    if (key === "Escape") close();
    else if (key === "Enter" && !shiftKey && !(target instanceof HTMLButtonElement)) submit(typed());
    else if (key === "ArrowDown" && place >= 0 && choices[place + 1] && !isInText) choices[place + 1].focus();
    else if (key === "ArrowUp" && place > 0) choices[place - 1].focus();
    else return false;
    return true;
  }

  form.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (!event.isComposing && onKey(event)) event.preventDefault();
  });
  if (!wording) {
    text.addEventListener("input", suggest);
    suggest();
  }
  return { form, focus: () => text.focus(), isUnsaved, isRefused };
}
