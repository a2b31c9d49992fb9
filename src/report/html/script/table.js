// A table that sorts, filters, and draws only as many rows as stay quick.

import { WORDS } from "./data.js";
import { currentRoute, el, remember } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => Child | Child[]} cell
 * @property {(row: Row) => string | number} [key] What it sorts by. Then the title must be a string.
 * @property {string} [kind] The class of its cells.
 */

const CELLS_AT_ONCE = 3000;
const ROWS_AT_ONCE = { fewest: 15, most: 100 };
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @template Row
 * @param {string} id Sets its settings apart from those of other tables in the link.
 * @param {Column<Row>[]} columns The first one names the row.
 * @param {Row[]} rows
 * @param {(row: Row) => {name: string, tags: string[]}} [describe] What to search and filter by.
 */
export function dataTable(id, columns, rows, describe) {
  const { settings } = currentRoute();
  const affordable = Math.floor(CELLS_AT_ONCE / columns.length);
  let most = Math.min(Math.max(affordable, ROWS_AT_ONCE.fewest), ROWS_AT_ONCE.most);
  let order = Number(settings.get(`${id}sort`)) || 0;

  const search = el("input", { type: "search", placeholder: "Search names", "aria-label": "Search names" });
  const tags = [...new Set(describe ? rows.flatMap((row) => describe(row).tags) : [])].sort();
  const options = tags.map((tag) => el("option", { value: tag }, WORDS[tag] ? `${tag}: ${WORDS[tag]}` : tag));
  const filter = el("select", { "aria-label": "Filter" }, el("option", { value: "" }, "All verdicts"), options);
  search.value = settings.get(`${id}search`) ?? "";
  filter.value = tags.find((tag) => tag === settings.get(`${id}only`)) ?? "";
  const status = el("span", { class: "muted", role: "status" });
  const more = el("button", "more");
  const body = el("tbody");
  const heads = columns.map((column, at) => {
    const button = column.key && el("button", "", column.title);
    button?.addEventListener("click", () => {
      order = order === at + 1 ? -order : at + 1;
      remember(`${id}sort`, String(order));
      draw();
    });
    return el("th", { scope: "col", class: column.kind ?? "" }, button ?? column.title);
  });

  /** @param {Row} row */
  function matches(row) {
    if (!describe) return true;
    const { name, tags } = describe(row);
    return folded(name).includes(folded(search.value.trim())) && (!filter.value || tags.includes(filter.value));
  }

  /** @param {Row} row */
  function line(row) {
    const cells = columns.map(({ kind, cell }, at) => el(at ? "td" : "th", at ? kind : { scope: "row" }, cell(row)));
    return el("tr", "", cells);
  }

  function draw() {
    const shown = rows.filter(matches);
    const key = columns[Math.abs(order) - 1]?.key;
    if (key) shown.sort((a, b) => Math.sign(order) * compare(key(a), key(b)));
    heads.forEach((head, at) => {
      head.ariaSort = key && at + 1 === Math.abs(order) ? (order > 0 ? "ascending" : "descending") : null;
    });
    body.replaceChildren(...shown.slice(0, most).map(line));
    status.textContent = shown.length ? `${shown.length} of ${rows.length}` : "Nobody matches";
    more.hidden = shown.length <= most;
    more.textContent = `Show more (${shown.length - most} left)`;
  }

  for (const [control, name] of /** @type {const} */ ([
    [search, "search"],
    [filter, "only"],
  ])) {
    control.addEventListener("input", () => {
      remember(id + name, control.value);
      draw();
    });
  }
  more.addEventListener("click", () => {
    most *= 4;
    draw();
  });
  body.addEventListener("keydown", moveByArrow);
  draw();
  const table = el("table", "data", el("thead", "", el("tr", "", heads)), body);
  return el("div", "", describe && el("div", "tools", search, filter, status), sidewaysBox(table), more);
}

/** A box that scrolls only while its table is too wide, since headings cannot stay in view in one that does.
 * @param {HTMLElement} table */
function sidewaysBox(table) {
  const box = el("div", "scroll", table);
  const observer = new ResizeObserver(() => box.classList.toggle("fits", table.offsetWidth <= box.offsetWidth));
  observer.observe(box);
  observer.observe(table);
  return box;
}

/** @param {string | number} a @param {string | number} b */
const compare = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));

/** Tabbing through a grid would take thousands of presses. @param {KeyboardEvent} event */
function moveByArrow(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const start = /** @type {Element} */ (event.target).closest("td, th");
  if (!step || event.altKey || event.metaKey || !(start instanceof HTMLTableCellElement)) return;
  const { rows } = /** @type {HTMLTableSectionElement} */ (event.currentTarget);
  let [row, column] = [/** @type {HTMLTableRowElement} */ (start.parentElement).sectionRowIndex, start.cellIndex];
  for (let cell; (cell = rows[(row += step[0])]?.cells[(column += step[1])]);) {
    const target = cell.querySelector("a");
    if (!target) continue;
    event.preventDefault();
    target.focus();
    return;
  }
}
