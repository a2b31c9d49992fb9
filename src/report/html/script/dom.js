// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} [attributes] A string is the class.
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  if (typeof attributes !== "string") {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  } else if (attributes) {
    element.className = attributes;
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {...string} parts */
export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** @param {string[]} parts @param {...Child} children */
export const link = (parts, ...children) => el("a", { href: address(...parts) }, children);

export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const settings = new URLSearchParams(query);
  try {
    return { path, parts: path.split("/").map(decodeURIComponent), settings };
  } catch {
    return { path, parts: [path], settings };
  }
}

/** Keeps sorting and filters in the view's link. @param {string} key @param {string} value */
export function remember(key, value) {
  const { path, settings } = currentRoute();
  if (value) settings.set(key, value);
  else settings.delete(key);
  history.replaceState(history.state, "", `#/${path}${settings.size ? `?${settings}` : ""}`);
}
