// Sends the changes to one submission, and says truly whether they are saved.

import { el } from "../dom.js";
import { waiting } from "./order.js";
import { fetchStanding, wordsOf } from "./server.js";

/** @import { Standing } from "./server.js" */
/** @typedef {ReturnType<typeof connect>} Connection */

/** @param {number} at @param {Standing} first @param {(text: string) => string} mask */
export function connect(at, first, mask) {
  /** @type {((standing: Standing) => void)[]} */
  const observers = [];
  const status = el("p", { class: "status", role: "status" });
  const outage = el("p", { class: "notice error", role: "alert", hidden: "" });

  /** @param {Standing} standing */
  function publish(standing) {
    if (standing.undone.length > connection.standing.undone.length) connection.say("");
    connection.standing = standing;
    waiting.open = standing.open;
    outage.hidden = true;
    for (const observer of observers) observer(standing);
  }

  /** @param {unknown} error */
  function reportOutage(error) {
    if (outage.textContent !== wordsOf(error)) outage.textContent = wordsOf(error);
    outage.hidden = false;
  }

  const connection = {
    standing: first,
    status,
    outage,
    reportOutage,

    /** Calls `observer` now and after every answer. @param {(standing: Standing) => void} observer */
    observe(observer) {
      observers.push(observer);
      observer(connection.standing);
    },

    /** Draws into `parent`, and again only when the chosen part of the standing changes.
     * @template Part
     * @param {HTMLElement} parent @param {(standing: Standing) => Part} choose
     * @param {(part: Part) => import("../dom.js").Child[]} draw */
    draw(parent, choose, draw) {
      let drawn = "";
      connection.observe((standing) => {
        const part = choose(standing);
        if (JSON.stringify(part) !== drawn) parent.replaceChildren(...el("div", "", draw(part)).childNodes);
        drawn = JSON.stringify(part);
      });
      return parent;
    },

    /** @param {string} words @param {string} [kind] */
    say(words, kind = "") {
      status.className = `status ${kind}`;
      status.textContent = words;
    },

    poll: () => fetchStanding(at).then(publish, reportOutage),

    /** Returns why the change was not saved, or null if it was. Call it in turn. @param {object} change */
    async send(change) {
      connection.say("Saving…");
      let failure = "juror did not take it";
      try {
        const standing = await fetchStanding(at, change);
        publish(standing);
        if (!standing.refusal) {
          connection.say("Saved", "saved");
          return null;
        }
        failure = mask([standing.refusal.message, standing.refusal.help].filter(Boolean).join("; "));
      } catch (error) {
        reportOutage(error);
      }
      connection.say("Not saved", "failed");
      return `Not saved: ${failure}.`;
    },
  };
  waiting.open = first.open;
  return connection;
}
