// The comments on one submission: showing, adding, changing and removing them.

import { el } from "../dom.js";
import { counted } from "../parts.js";
import { inTurn } from "./server.js";
import { actionButton, costOf, wordingForm } from "./wording.js";

/** @import { Place, Problem } from "../data.js" */
/** @import { Connection } from "./saving.js" */
/** @import { LineComment, Wording } from "./server.js" */
/** @typedef {ReturnType<typeof commentEditor>} Comments */

/** @param {Wording} wording */
const wordingOf = ({ text, deduction }) => ({ text, deduction });

/** @param {Connection} connection @param {Problem} problem */
export function commentEditor(connection, problem) {
  /** @type {ReturnType<typeof wordingForm>[]} */
  let forms = [];

  /** Puts a form at the end of `host`, and closes those in which nothing is typed.
   * @param {HTMLElement} host @param {Omit<Parameters<typeof wordingForm>[2], "onClose">} purpose */
  function openForm(host, purpose) {
    for (const { form, isUnsaved } of forms) if (!isUnsaved()) form.remove();
    const opened = wordingForm(connection, problem, { ...purpose, onClose: () => host.focus({ preventScroll: true }) });
    forms = [...forms.filter(({ form }) => form.isConnected), opened];
    host.append(opened.form);
    opened.focus();
    opened.form.scrollIntoView({ block: "nearest" });
  }

  /** @param {LineComment} comment @param {HTMLElement} host */
  function revise(comment, host) {
    const was = wordingOf(comment);
    const uses = connection.standing.reusable.find(([one]) => JSON.stringify(one) === JSON.stringify(was))?.[1] ?? 1;
    const label = uses > 1 ? `Change all ${counted(uses, "use")}` : "Save";
    openForm(host, { label, wording: was, changeOf: (now) => ({ kind: "revise_comment", was, now }) });
  }

  /** @param {LineComment} comment @param {HTMLElement} host */
  async function remove(comment, host) {
    host.focus({ preventScroll: true });
    const failure = await inTurn(() => connection.send({ kind: "remove_comment", comment }));
    if (failure) connection.say(failure, "failed");
  }

  return {
    unsaved: () => forms.filter((one) => one.isUnsaved()),

    /** @param {?Place} place @param {HTMLElement} host */
    add: (place, host) =>
      openForm(host, { label: "Add", changeOf: (wording) => ({ kind: "add_comment", place, wording }) }),

    /** @param {LineComment} comment @param {HTMLElement} host Where its form goes. @param {?string} [where] */
    draw: (comment, host, where) =>
      el(
        "div",
        "remark comment",
        el("span", "", where && el("small", "", `${where}: `), comment.text, costOf(comment)),
        actionButton("Change", () => revise(comment, host)),
        actionButton("Remove", () => remove(comment, host)),
      ),
  };
}
