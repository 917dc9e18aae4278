// A dialog that asks which of a few moves the player means.

import { dialog, h } from "/web/kit.js";

/** Each option is the content of a button. Resolves to its index, or to null if the dialog is closed. */
export function askWhich(title, options) {
  const button = (content, index) => h("button", { class: "button", type: "button", autofocus: index === 0, onclick: () => box.close(index) }, content);
  const box = dialog(title, h("div", { class: "move-options" }, options.map(button)));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue ? Number(box.returnValue) : null)));
}
