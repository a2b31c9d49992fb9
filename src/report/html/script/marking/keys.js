// The keys of the marking screen.

import { el } from "../dom.js";

/** @import { Moves, Screen } from "./screen.js" */

const KEY_LEGEND = [
  ["n", "next to mark"],
  ["j k", "next, previous"],
  ["0–9", "type a mark"],
  ["f", "full marks"],
  ["o", "override"],
  ["c", "note to the student"],
  ["l ↑ ↓ Enter", "comment on a line"],
  ["w", "comment on the whole"],
  ["t", "tests"],
  ["h", "hide names"],
];

export const keyLegend = () =>
  el(
    "p",
    "legend keys",
    KEY_LEGEND.map(([keys, meaning]) => el("span", "", el("kbd", "", keys), ` ${meaning}`)),
  );

/** Whether the key is a command, and not for a field or the browser. @param {KeyboardEvent} event @param {Screen} screen */
export function isCommand({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }, { panel }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented) return false;
  const field = panel.markFieldAt(target);
  if (field && (!field.isUnsaved() || field.isRefused())) return /^[a-z]$/.test(key);
  return !(target instanceof Element && target.matches("input, textarea, select"));
}

/**
 * Hands Enter and Escape to a change that was refused, unless they have a use where they were pressed.
 * The focus does not go back there by itself, since the keys for the next mark would follow it.
 * @param {KeyboardEvent} event @param {Screen} screen
 */
export function handToRefused(event, { panel, unsaved }) {
  const { key, target } = event;
  const refused = unsaved().find((one) => one.isRefused());
  const isInControl = target instanceof Element && target.matches("a, button, summary, input, textarea, select");
  const isInUntouchedMark = panel.markFieldAt(target)?.isUnsaved() === false;
  if (!refused || !["Enter", "Escape"].includes(key) || (isInControl && !isInUntouchedMark)) return;
  event.preventDefault();
  event.stopPropagation();
  refused.focus();
  document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

/** @param {string} key @param {Moves} moves @returns {(() => void) | undefined} */
export const moveOf = (key, moves) =>
  ({ n: moves.toOpen, j: () => moves.by(1), k: () => moves.by(-1), h: moves.toggleNames })[key];

/** Does what the key means on this screen. @param {KeyboardEvent} event @param {Screen} screen */
export function pressOn(event, { panel, lines, showTests }) {
  // The digit itself goes into the field that gets the focus.
  if (/^[\d.,]$/.test(event.key)) return panel.startMark();
  const line = lines.findIndex((one) => one === event.target);
  /** @param {number} step */
  const moveBy = (step) =>
    line < 0 ? undefined : () => lines[Math.max(0, Math.min(line + step, lines.length - 1))].focus();
  const action = {
    f: panel.giveFullMarks,
    o: panel.override.focus,
    c: panel.comment.focus,
    w: panel.addGeneral,
    t: showTests,
    l: () => (lines.find((one) => one.getBoundingClientRect().top >= 0) ?? lines.at(-1))?.focus(),
    ArrowUp: moveBy(event.shiftKey ? -10 : -1),
    ArrowDown: moveBy(event.shiftKey ? 10 : 1),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  if (event.target instanceof HTMLInputElement) event.target.blur();
  action();
}
