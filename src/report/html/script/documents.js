// The files that were handed in beside the programs. They only ever become text, a picture or a PDF.

import { report } from "./data.js";
import { el } from "./dom.js";
import { card, counted, flag } from "./parts.js";

/** @import { Handed } from "./data.js" */

/** Markdown that nests deeper is shown flat. */
const DEEPEST_MARKUP = 30;

/** @param {Handed} file @param {?string} problem The one whose documents are wanted, or null for all. */
const isDocumentFor = (file, problem) => file.is_document && (!problem || (file.problem ?? problem) === problem);

/** The documents in full. @param {Handed[]} files @param {?string} problem @param {boolean} saysIfNone */
export function documentCards(files, problem, saysIfNone) {
  const wanted = files.filter((file) => isDocumentFor(file, problem));
  if (wanted.length > 0) return wanted.map((file) => card("", documentHeading(file, "h3"), documentBody(file)));
  const below = files.length > 0 && ` for this. See the ${counted(files.length, "other file")} below`;
  return saysIfNone ? [card("", el("p", "no-documents", "No document was handed in", below, "."))] : [];
}

/** The rest, folded. @param {Handed[]} files @param {?string} problem */
export function otherFilesCard(files, problem) {
  const others = files.filter((file) => !isDocumentFor(file, problem));
  return others.length > 0 && card(counted(others.length, "other file"), others.map(foldedFile));
}

/** @param {Handed} file */
function foldedFile(file) {
  const details = el("details", "case", el("summary", "", documentHeading(file, "span")));
  details.addEventListener("toggle", () => details.append(documentBody(file)), { once: true });
  return details;
}

/** @param {Handed} file @param {"h3" | "span"} tag */
function documentHeading({ name, size, copy, problem, earlier_attempt }, tag) {
  const download =
    copy && el("a", { href: report.documents_at + copy, download: name.split("/").at(-1) ?? "" }, "Download");
  return el(
    "div",
    "headline file",
    el(tag, "", name, earlier_attempt && flag(`earlier attempt: ${earlier_attempt}`)),
    el(
      "span",
      "muted",
      report.problems.length > 1 && problem && `for ${problem} · `,
      size,
      download && " · ",
      download,
    ),
  );
}

/** @param {Handed} file */
function documentBody({ name, kind, copy, absence, content, is_cut }) {
  if (absence) return el("p", "notice warning", `This file cannot be shown: ${absence}.`);
  const src = report.documents_at + copy;
  if (kind === "picture") return el("img", { class: "picture", src, alt: name });
  if (kind === "pdf") return el("iframe", { class: "pdf", src: `${src}#navpanes=0`, title: name });
  if (!content) return el("p", "muted", "A browser cannot show this kind of file, so download it.");
  const text = markup(content, el("div", { class: `prose ${kind}`, dir: "auto" }));
  if (!is_cut && !text.textContent?.trim()) return el("p", "muted", "This file has no text.");
  return el(
    "div",
    "",
    text,
    is_cut && el("p", "notice warning", "This is only the start. Download the file for the rest."),
  );
}

/** @param {NonNullable<Handed["content"]>} pieces @param {HTMLElement} root */
function markup(pieces, root) {
  const parents = [root];
  for (const piece of pieces) {
    const parent = parents[parents.length - 1];
    if (piece === null) parents.pop();
    else if (typeof piece === "string") parent.append(piece);
    else if (parents.length > DEEPEST_MARKUP) parents.push(parent);
    else parents.push(parent.appendChild(document.createElement(piece.element)));
  }
  return root;
}
