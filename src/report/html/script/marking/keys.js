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

/** Whether the key is a command, and not for a field or the browser. @param {KeyboardEvent} event */
export const isCommand = ({ target, ctrlKey, metaKey, altKey, defaultPrevented }) =>
  !(ctrlKey || metaKey || altKey || defaultPrevented) &&
  !(target instanceof Element && target.matches("input, textarea, select"));

/** @param {string} key @param {Moves} moves @returns {(() => void) | undefined} */
export const moveOf = (key, moves) =>
  ({ n: moves.toOpen, j: () => moves.by(1), k: () => moves.by(-1), h: moves.toggleNames })[key];

/** Does what the key means on this screen. @param {KeyboardEvent} event @param {Screen} screen */
export function pressOn(event, { panel, lines, showTests }) {
  // The digit itself goes into the field that gets the focus.
  if (/^[\d.,]$/.test(event.key)) return panel.firstField()?.focus();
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
  action();
}
