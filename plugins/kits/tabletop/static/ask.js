// A dialog that asks which of a few moves the player means.

import { dialog, h } from "/web/kit.js";

/** @import { Child } from "/web/kit.js" */

/**
 * Each option is the content of a button. Resolves to its index, or to null if the dialog is closed.
 * @param {string} title @param {Child[]} options @returns {Promise<number | null>}
 */
export function askWhich(title, options) {
  /** @param {Child} content @param {number} index @returns {HTMLElement} */
  const button = (content, index) =>
    h(
      "button",
      { class: "button", type: "button", autofocus: index === 0, onclick: () => box.close(String(index)) },
      content,
    );
  const box = dialog(title, h("div", { class: "move-options" }, options.map(button)));
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue ? Number(box.returnValue) : null)),
  );
}
