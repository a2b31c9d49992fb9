// Hides who wrote what, so that a name does not sway a mark.

import { report } from "../data.js";
import { setup } from "./server.js";

const MASK = "▒▒▒";
const EMAIL_ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const CAPITAL_IN_WORD = /(?<=\p{Ll})(?=\p{Lu})/u;

const rowsByLot = [...setup.people.keys()].sort((a, b) => setup.people[a].lot.localeCompare(setup.people[b].lot));

export const areNamesHidden = () => (sessionStorage.getItem("hides-names") ?? String(setup.hides_names)) === "true";

/** @param {boolean} hides */
export const hideNames = (hides) => sessionStorage.setItem("hides-names", String(hides));

/** The rows of the class in the order of marking. That of the alphabet would tell the names. */
export const rowsInOrder = () => (areNamesHidden() ? rowsByLot : [...setup.people.keys()]);

/** @param {number} row */
export const nameOfRow = (row) =>
  areNamesHidden() ? `Student ${rowsByLot.indexOf(row) + 1}` : report.contestants[row].name;

/** A function that blots out the parts of a contestant's name and ids. @param {number} row @returns {(text: string) => string} */
export function maskOf(row) {
  const parts = setup.people[row].identifiers.flatMap((name) => name.split("@")[0].split(/[^\p{L}\p{M}\p{N}]+/u));
  const spellings = parts.flatMap((part) => [part, part.normalize("NFD").replace(/\p{M}/gu, "")]);
  // A letter or two of the Latin alphabet would match too much.
  const words = spellings.filter((word) => word.length > (/^\w+$/.test(word) ? 2 : 1));
  if (!areNamesHidden() || !words.length) return (text) => text;
  // Logins and file names join words and initials: adalovelace, alovelace.
  const partsAndInitials = spellings.filter(Boolean).flatMap((part) => [part, [...part][0]]);
  const joined = `(?:${partsAndInitials.join("|")}){0,2}`;
  const pattern = new RegExp(`(?<!\\p{sc=Latin})${joined}(?:${words.join("|")})${joined}(?!\\p{sc=Latin})`, "giu");
  /** @param {string} text */
  const blot = (text) => text.replace(pattern, MASK);
  return (text) => blot(text.replace(EMAIL_ADDRESS, MASK)).split(CAPITAL_IN_WORD).map(blot).join("");
}

/**
 * A copy of some JSON with every text masked, but for the values of the keys in `kept`.
 * @template Value @param {Value} value @param {(text: string) => string} mask @param {string[]} kept @returns {Value}
 */
export const masked = (value, mask, kept) =>
  JSON.parse(JSON.stringify(value), (key, one) => (typeof one === "string" && !kept.includes(key) ? mask(one) : one));
