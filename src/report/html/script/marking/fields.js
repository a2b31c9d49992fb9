// A field for one cell of the marks sheet.

import { el } from "../dom.js";
import { inTurn } from "./server.js";

/** @import { Connection } from "./saving.js" */
/** @import { Entered } from "./server.js" */
/** @typedef {ReturnType<typeof cellField>} CellField */

/**
 * It saves on Enter and on leaving it. What is typed stays until it is saved, or given up with Escape.
 * @param {Connection} connection
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string | {item: string}} field The cell, as the server names it.
 * @param {(entered: Entered) => string} valueIn
 */
export function cellField(connection, input, field, valueIn) {
  const failure = el("p", { class: "failure", role: "alert" });
  /** The cell as the teacher last saw it. The server refuses a change if it is no longer that. */
  let seen = "";
  let isEdited = false;
  /** @type {?string} */
  let onItsWay = null;

  function showSheet() {
    seen = valueIn(connection.standing.entered);
    if (input.value !== seen) input.value = seen;
    isEdited = false;
    showFailure(null);
  }

  /** @param {?string} words */
  function showFailure(words) {
    failure.textContent = words;
    input.ariaInvalid = words ? "true" : null;
  }

  function commit() {
    const now = input.value;
    if (!isEdited || now === onItsWay) return;
    onItsWay = now;
    inTurn(async () => {
      const words = await connection.send({ kind: "cell", field, was: seen, now });
      onItsWay = null;
      seen = valueIn(connection.standing.entered);
      showFailure(words);
      if (!words && input.value === now) showSheet();
    });
  }

  input.addEventListener("input", () => {
    isEdited = true;
    connection.say("");
    showFailure(null);
  });
  input.addEventListener("blur", () => {
    // Going to another window leaves the field as it is, and only Enter repeats what was refused.
    if (document.activeElement !== input && !failure.textContent) commit();
  });
  input.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.isComposing) return;
    if (event.key === "Escape") {
      if (failure.textContent) connection.say("");
      showSheet();
      input.blur();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      commit();
      input.blur();
      input.dispatchEvent(new Event("entered"));
    }
  });
  connection.observe(() => {
    const isInUse = document.hasFocus() && document.activeElement === input;
    if (!isEdited && !isInUse) showSheet();
  });

  return {
    input,
    failure,
    isUnsaved: () => isEdited,
    focus() {
      input.focus();
      if (input instanceof HTMLInputElement) input.select();
    },
    /** @param {string} value */
    enter(value) {
      input.value = value;
      isEdited = true;
      commit();
    },
  };
}
