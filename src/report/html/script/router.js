// Puts a view on the page, and brings back one that was left as it was.

import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */

const VIEWS_KEPT = 20;

/** Each view that was left, with what restores its place, by its entry in the history.
 * @type {Map<string, {view: HTMLElement, restore: () => void}>} */
const viewsLeft = new Map();
/** @type {?{entry: string, view: HTMLElement}} */
let onScreen = null;

/** @param {HTMLElement[]} tabs @param {HTMLElement} view */
export function mount(tabs, view) {
  document.querySelector("nav")?.replaceChildren(...tabs);
  document.querySelector("main")?.replaceWith(view);
  document.title = `${view.querySelector("h1")?.textContent} · juror`;
}

/** Shows the view of the present address. @param {HTMLElement[]} tabs @param {() => Child[]} draw */
export function show(tabs, draw) {
  const isFirst = onScreen === null;
  if (onScreen) keep(onScreen.entry, onScreen.view);
  if (!history.state?.entry) history.replaceState({ entry: String(Math.random()) }, "");
  const earlier = viewsLeft.get(history.state.entry);
  onScreen = { entry: history.state.entry, view: earlier?.view ?? el("main", { tabindex: "-1" }, draw()) };
  mount(tabs, onScreen.view);
  if (earlier) earlier.restore();
  else if (!isFirst || onScreen.view.querySelector(".target")) reveal(onScreen.view);
}

/** @param {string} entry @param {HTMLElement} view */
function keep(entry, view) {
  history.scrollRestoration = "manual";
  const [top, focused] = [scrollY, document.activeElement];
  const boxes = [...view.querySelectorAll(".scroll")].map((box) => ({ box, left: box.scrollLeft }));
  // A card that is laid out only when in sight would come back with a guessed height.
  for (const part of view.querySelectorAll("main > .card")) {
    if (part instanceof HTMLElement) part.style.containIntrinsicHeight = `auto ${contentHeight(part)}px`;
  }
  const restore = () => {
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    for (const { box, left } of boxes) box.scrollLeft = left;
    scrollTo(0, top);
  };
  viewsLeft.delete(entry);
  viewsLeft.set(entry, { view, restore });
  for (const oldest of [...viewsLeft.keys()].slice(0, -VIEWS_KEPT)) viewsLeft.delete(oldest);
}

/** @param {HTMLElement} element */
function contentHeight(element) {
  const { height, paddingTop, borderTopWidth } = getComputedStyle(element);
  return parseFloat(height) - 2 * (parseFloat(paddingTop) + parseFloat(borderTopWidth));
}

/** @param {HTMLElement} view */
function reveal(view) {
  scrollTo(0, 0);
  const target = view.querySelector(".target");
  (target?.querySelector("summary") ?? view).focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}
