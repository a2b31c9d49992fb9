// A field for one cell of the marks sheet.

import { el } from "../dom.js";
import { inTurn } from "./server.js";

/** @import { Connection } from "./saving.js" */
/** @import { Entered } from "./server.js" */
/** @typedef {ReturnType<typeof cellField>} CellField */

/** A key that comes within so long of a message was typed without reading it. */
export const PAUSE_MS = 700;

/**
 * It saves on Enter and on leaving it. What is typed stays until it is saved, or given up with Escape.
 * @param {Connection} connection
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string | {item: string}} field The cell, as the server names it.
 * @param {(entered: Entered) => string} valueIn
 * @param {number} [max] The most points that it takes, unless it is for text.
 */
export function cellField(connection, input, field, valueIn, max) {
  const failure = el("p", { class: "failure", role: "alert" });
  /** The cell as the teacher last saw it. The server refuses a change if it is no longer that. */
  let seen = "";
  let isEdited = false;
  let refusedAt = 0;
  /** @type {?string} */
  let onItsWay = null;

  const isRefused = () => Boolean(failure.textContent);

  /** So that the next digit starts a mark afresh. */
  function selectIfFocused() {
    if (max !== undefined && document.activeElement === input) input.select();
  }

  function isPlausible() {
    const points = Number(input.value.replace(",", "."));
    return max === undefined || (points >= 0 && points <= max);
  }

  function showSheet() {
    seen = valueIn(connection.standing.entered);
    if (input.value !== seen) {
      input.value = seen;
      selectIfFocused();
    }
    isEdited = false;
    showFailure(null);
  }

  /** @param {?string} words */
  function showFailure(words) {
    failure.textContent = words;
    input.ariaInvalid = words ? "true" : null;
  }

  async function commit() {
    const now = input.value;
    if (!isEdited || now === onItsWay) return;
    onItsWay = now;
    await inTurn(async () => {
      const was = seen;
      const words = await connection.send({ kind: "cell", field, was, now });
      onItsWay = null;
      seen = valueIn(connection.standing.entered);
      showFailure(words);
      if (words) {
        refusedAt = performance.now();
        setTimeout(() => isRefused() && selectIfFocused(), PAUSE_MS);
        return;
      }
      if (max !== undefined && was && was !== seen) connection.say(`Saved, was ${was}`, "saved");
      if (input.value === now) showSheet();
    });
  }

  /** The next keys go on at once, unless this is likely to be refused and to need mending. */
  async function commitAndGoOn() {
    // Only an Enter that follows the reading of a refusal may replace what someone else has entered.
    if (isRefused() && performance.now() - refusedAt < PAUSE_MS) return;
    const [isDoubtful, answered] = [isRefused() || !isPlausible(), commit()];
    if (isDoubtful) await answered;
    if (isRefused() || document.activeElement !== input) return;
    input.blur();
    input.dispatchEvent(new Event("entered"));
  }

  input.addEventListener("input", () => {
    isEdited = true;
    connection.say("");
    showFailure(null);
  });
  input.addEventListener("blur", () => {
    // Going to another window leaves the field as it is, and only Enter repeats what was refused.
    if (document.activeElement !== input && !isRefused()) commit();
  });
  input.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.isComposing) return;
    if (event.key === "Escape") {
      if (isEdited) connection.say("");
      showSheet();
      input.blur();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      commitAndGoOn();
    } else if (event.key === " " && max !== undefined) {
      // It is meant to scroll, and would empty the selected mark.
      event.preventDefault();
      if (!isEdited) input.blur();
    }
  });
  let areSheetsBroken = false;
  connection.observe(({ findings }) => {
    const wereBroken = areSheetsBroken;
    areSheetsBroken = findings.some((one) => one.severity === "error");
    if (wereBroken && !areSheetsBroken && isRefused()) showFailure("Not saved yet: press Enter to save it.");
    if (!isEdited) showSheet();
  });

  return {
    input,
    failure,
    isUnsaved: () => isEdited,
    isRefused,
    focus() {
      input.focus();
      selectIfFocused();
    },
    /** @param {string} value */
    enter(value) {
      input.value = value;
      isEdited = true;
      commit();
    },
  };
}
