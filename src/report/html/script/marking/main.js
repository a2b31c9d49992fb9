// Starts the page that `juror mark` serves, and moves between its screens without losing what is typed.

import { address, currentRoute, el, link } from "../dom.js";
import { notice } from "../parts.js";
import { mount, show } from "../router.js";
import { tabsAt, viewAt } from "../views.js";
import { PAUSE_MS } from "./fields.js";
import { handToRefused, isCommand, keyLegend, moveOf, pressOn } from "./keys.js";
import { areNamesHidden, hideNames } from "./names.js";
import { beside, firstToMark, nextOpen, partsOfPlace, placeNamed } from "./order.js";
import { markingScreen } from "./screen.js";
import { fetchStanding, fetchWork, inTurn, wordsOf } from "./server.js";

/** @import { Moves, Screen } from "./screen.js" */

const POLL_MS = 2000;

/** @type {?Screen} */
let present = null;
let movesUnderWay = 0;
let ignoresKeysUntil = 0;

/** @param {number} at */
const addressOfMark = (at) => address(...partsOfPlace(at));

/** @param {string[]} parts */
function tabsWithMark(parts) {
  const [own, others] = [link(["mark"], "Mark"), tabsAt(parts)];
  if (parts[0] !== "mark") return [own, ...others];
  for (const tab of others) tab.ariaCurrent = null;
  own.ariaCurrent = "true";
  return areNamesHidden() ? [own] : [own, ...others];
}

/** Runs `go` once all changes are answered, unless something is not saved. @param {() => Promise<unknown> | void} go */
async function leave(go) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  movesUnderWay += 1;
  await inTurn(async () => {
    const [unsaved] = present?.unsaved() ?? [];
    try {
      if (!unsaved) return await go();
      present?.connection.say("Not saved: press Enter to save it, or Escape to give it up", "failed");
      unsaved.focus();
    } catch (error) {
      if (present) present.connection.reportOutage(error);
      else
        mount(tabsWithMark(["mark"]), el("main", "", el("h1", "", "Mark"), notice("error", "Error", wordsOf(error))));
    }
    if (present) history.replaceState(null, "", addressOfMark(present.at));
  });
  movesUnderWay -= 1;
}

/** @param {number} at */
async function load(at) {
  const [work, standing] = await Promise.all([fetchWork(at), fetchStanding(at)]);
  present = markingScreen(at, work, standing, moves, keyLegend());
  mount(tabsWithMark(["mark"]), present.view);
  scrollTo(0, 0);
  present.view.focus({ preventScroll: true });
}

/** @param {(from: number) => number | undefined} choose @param {string} otherwise */
const moveTo = (choose, otherwise) =>
  leave(async () => {
    const at = present ? choose(present.at) : undefined;
    if (at === undefined) return present?.connection.say(otherwise);
    await load(at);
    history.pushState(null, "", addressOfMark(at));
  });

/** @type {Moves} */
const moves = {
  to: (at) => moveTo(() => at, ""),
  by: (step) => moveTo((from) => beside(from, step), step > 0 ? "This is the last" : "This is the first"),
  toOpen: () => moveTo(nextOpen, "Nothing else waits for a mark"),
  toggleNames: () =>
    leave(async () => {
      hideNames(!areNamesHidden());
      if (present) await load(present.at);
    }),
};

function followAddress() {
  const { parts } = currentRoute();
  if (parts[0] !== "mark") {
    // The other views show what the page was loaded with, and marks may have changed since.
    return present ? leave(() => location.reload()) : show(tabsWithMark(parts), () => viewAt(parts));
  }
  const at = parts.length > 1 ? placeNamed(parts[1], parts[2]) : (present?.at ?? firstToMark());
  return leave(async () => {
    if (at === undefined) throw new Error("This work is no longer in the class. Mark leads to the rest.");
    await load(at);
    history.replaceState(null, "", addressOfMark(at));
  });
}

addEventListener("keydown", (event) => present && handToRefused(event, present), { capture: true });
addEventListener("keydown", (event) => {
  if (!present || !isCommand(event, present)) return;
  const move = moveOf(event.key, moves);
  if (move) {
    event.preventDefault();
    move();
  } else if (movesUnderWay > 0 || event.timeStamp < ignoresKeysUntil) {
    // A mark that is typed before its work is shown is dropped whole: the end of `1.5` would pass for a mark.
    if (event.key.length > 1) return;
    ignoresKeysUntil = event.timeStamp + PAUSE_MS;
    inTurn(() => present?.connection.say("Not saved: that was typed before this work was shown", "failed"));
  } else {
    pressOn(event, present);
  }
});
addEventListener("beforeunload", (event) => present?.unsaved().length && event.preventDefault());
addEventListener("hashchange", followAddress);

async function keepPolling() {
  if (!document.hidden) await inTurn(() => present?.connection.poll());
  setTimeout(keepPolling, POLL_MS);
}

if (!location.hash) history.replaceState(null, "", address("mark"));
followAddress();
setTimeout(keepPolling, POLL_MS);
