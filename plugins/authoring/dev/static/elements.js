/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template Value
 * @typedef {{value: Value, error?: string | null}} Reading
 */

const LINE_WIDTH = 44;

/**
 * An element. Strings become text, and false, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes @param {...Child | Child[]} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  /** @param {unknown} value */
  const given = (value) => value !== false && value !== null && value !== undefined;
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => given(value))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else element.setAttribute(name, String(value));
  }
  element.append(
    ...children
      .flat()
      .filter(given)
      .map((child) => (child instanceof Node ? child : String(child))),
  );
  return element;
}

/**
 * JSON with a line for each field, except where a value is short or a list of plain values.
 * @param {unknown} value @param {string} [indent] @returns {string}
 */
export function json(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const list = Array.isArray(value);
  const [open, close] = list ? "[]" : "{}";
  const items = Object.entries(value).map(([key, item]) => (list ? "" : `${key}: `) + json(item, `${indent}  `));
  const flat = open + items.join(", ") + close;
  if (flat.length <= LINE_WIDTH || (list && value.every((item) => typeof item !== "object"))) return flat;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
}

/**
 * Something that the server read from the game: its value, or the error that it raised.
 * @template Value
 * @param {Reading<Value>} reading @param {(value: Value) => Node | Node[]} [show]
 */
export function reading({ value, error }, show = (shown) => h("pre", {}, json(shown))) {
  const parts = document.createDocumentFragment();
  parts.append(...[error ? h("pre", { class: "failed" }, error) : show(value)].flat());
  return parts;
}
