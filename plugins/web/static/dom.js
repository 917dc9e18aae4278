// Elements are built here and nowhere else, and a string always becomes a text node.

/** @import { Attributes, Child, Fields } from "/web/kit.js" */

/**
 * @template Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} ElementOf
 */

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element @param {Fields | null | undefined} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
    } else if (name === "class") {
      element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value != null) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {readonly Child[]} children @returns {(Node | string)[]} */
const nodes = (children) =>
  children.flatMap((child) => {
    if (child == null || child === false) return [];
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? child : String(child);
  });

/**
 * @template {string} Tag
 * @param {Tag} tag @param {Attributes<ElementOf<Tag>> | null} [attributes] @param {...Child} children
 */
export const h = (tag, attributes, ...children) =>
  fill(/** @type {ElementOf<Tag>} */ (document.createElement(tag)), attributes, children);

/** @param {string} tag @param {Attributes<SVGElement> | null} [attributes] @param {...Child} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The first element that matches, as one that can be focused and styled.
 * @param {ParentNode} parent @param {string} selector @returns {HTMLElement | null}
 */
export const find = (parent, selector) => parent.querySelector(selector);

/**
 * Replace the children. The focus moves to the new element with the same `data-key`.
 * @param {Element} parent @param {...Child} children
 */
export function redraw(parent, ...children) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const key = parent.contains(focused) && focused?.dataset.key;
  parent.replaceChildren(...nodes(children));
  if (key) find(parent, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/**
 * A `redraw` that skips when `data` is unchanged, so that a button is not replaced during a tap.
 * @param {Element} parent @returns {(data: unknown, children: () => Child) => void}
 */
export function redrawer(parent) {
  /** @type {string | undefined} */
  let drawn;
  return (data, children) => {
    const text = JSON.stringify(data);
    if (text !== drawn) redraw(parent, children());
    drawn = text;
  };
}

/**
 * Have the browser save a Blob, or any other data as JSON.
 * @param {string} name @param {unknown} data
 */
export function saveFile(name, data) {
  const blob = data instanceof Blob ? data : new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
