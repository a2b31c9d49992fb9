// A highlighted source whose lines take comments.

import { el } from "../dom.js";
import { listing } from "../listing.js";
import { card } from "../parts.js";

/** @import { Remark } from "../data.js" */
/** @import { Child } from "../dom.js" */
/** @import { Comments } from "./comments.js" */
/** @import { Connection } from "./saving.js" */
/** @import { Source } from "./server.js" */

/** @param {Source} source @param {(text: string) => string} mask */
function highlightedLines({ pieces }, mask) {
  /** @type {Child[][]} */
  const lines = [[]];
  for (const [category, text] of pieces) {
    // In code, a name such as Max is most likely a function.
    const mayHoldName = pieces.length === 1 || category === "comment" || category === "string";
    (mayHoldName ? mask(text) : text).split("\n").forEach((part, at) => {
      if (at > 0) lines.push([]);
      if (part) lines[lines.length - 1].push(category === "plain" ? part : el("span", `as-${category}`, part));
    });
  }
  if (lines.length > 1 && !lines[lines.length - 1].length) lines.pop();
  return lines;
}

/**
 * @param {Source} source @param {Remark[]} remarks What the tools said.
 * @param {Connection} connection @param {Comments} comments @param {(text: string) => string} mask
 */
export function markableSource(source, remarks, connection, comments, mask) {
  const list = listing(mask(source.name), highlightedLines(source, mask), remarks);
  list.classList.add("markable");
  const lines = [...list.querySelectorAll("li")];
  lines.forEach((line, at) => (line.tabIndex = at ? -1 : 0));

  /** @param {Event} event */
  function addComment({ target }) {
    if (!(target instanceof Element) || target.closest(".remark, .wording") || !target.isConnected) return;
    const line = target.closest("li");
    if (line) comments.add({ file: source.name, line: lines.indexOf(line) + 1 }, line);
  }
  list.addEventListener("click", (event) => getSelection()?.isCollapsed !== false && addComment(event));
  list.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLLIElement)) return;
    event.preventDefault();
    addComment(event);
  });

  let drawn = "";
  connection.observe((standing) => {
    const own = standing.comments.filter(({ place }) => place?.file === source.name);
    if (JSON.stringify(own) === drawn) return;
    drawn = JSON.stringify(own);
    for (const old of list.querySelectorAll(".comment")) old.remove();
    for (const comment of own) {
      const line = lines[(comment.place?.line ?? 0) - 1];
      line?.insertBefore(comments.draw(comment, line), line.querySelector(".wording"));
    }
  });
  return { element: card(mask(source.name), list), lines };
}
