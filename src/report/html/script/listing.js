// A source with its line numbers, and what was said about its lines.

import { el } from "./dom.js";
import { card, excerpt } from "./parts.js";

/** @import { Remark } from "./data.js" */
/** @import { Child } from "./dom.js" */

/** @param {Remark} remark */
const remarkText = ({ place, text }) => (place ? `${place.file}, line ${place.line}: ${text}` : text);

/** @param {string} caption @param {Remark[]} remarks */
export const remarkCard = (caption, remarks) =>
  remarks.length > 0 && card("", excerpt(caption, remarks.map(remarkText).join("\n")));

/** @param {string} file @param {Child[][]} lines @param {Remark[]} remarks */
export function listing(file, lines, remarks) {
  const items = lines.map((line) => el("li", "", line));
  for (const { place, text } of remarks) {
    if (place?.file === file) items[place.line - 1]?.append(el("small", "remark", text));
  }
  return el("ol", "source", items);
}

/** @param {{name: string, text: string}} source @param {Remark[]} remarks */
export function sourceCard({ name, text }, remarks) {
  const lines = text.replace(/\n$/, "").split("\n");
  return card(
    name,
    listing(
      name,
      lines.map((line) => [line]),
      remarks,
    ),
  );
}
