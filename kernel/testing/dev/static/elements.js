const LINE_WIDTH = 44;

/** An element. Strings become text, and false, null and undefined are left out. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  const given = (value) => value !== false && value !== null && value !== undefined;
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => given(value))) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(given));
  return element;
}

/** JSON with a line for each field, except where a value is short or a list of plain values. */
export function json(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const list = Array.isArray(value);
  const [open, close] = list ? "[]" : "{}";
  const items = Object.entries(value).map(([key, item]) => (list ? "" : `${key}: `) + json(item, `${indent}  `));
  const flat = open + items.join(", ") + close;
  if (flat.length <= LINE_WIDTH || (list && value.every((item) => typeof item !== "object"))) return flat;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
}

/** Something that the server read from the game: its value, or the error that it raised. */
export function reading({ value, error }, show = (shown) => h("pre", {}, json(shown))) {
  const parts = document.createDocumentFragment();
  parts.append(...[error ? h("pre", { class: "failed" }, error) : show(value)].flat());
  return parts;
}
