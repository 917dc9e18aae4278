// Confirming each move on the grid, for a player who has asked for that on this device.

import { button, dialog, h } from "/web/kit.js";

/** @import { Translate } from "/web/kit.js" */

/** @param {string} key Where the choice is kept in `localStorage`. @param {Translate} t */
export function askSetting(key, t) {
  const input = h("input", {
    type: "checkbox",
    checked: Boolean(localStorage.getItem(key)),
    onchange: ({ target }) => (target.checked ? localStorage.setItem(key, "true") : localStorage.removeItem(key)),
  });
  const setting = h("label", { class: "check" }, input, t("moves.confirm"));
  dialog(t("moves"), setting, h("p", { class: "muted" }, t("moves.premoves"))).classList.add("lasting");
}

/**
 * Show two buttons in the place of `undo`. Resolves to whether the move is to be sent, which it is not once `signal` aborts.
 * @param {HTMLElement} undo @param {Translate} t @param {AbortSignal} signal @returns {Promise<boolean>}
 */
export function askToConfirm(undo, t, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve(false);
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    /** @param {boolean} confirmed */
    function answer(confirmed) {
      if (row.contains(document.activeElement)) focused?.focus({ preventScroll: true });
      row.remove();
      resolve(confirmed);
    }
    const confirm = button("✓", () => answer(true), { class: "primary", "aria-label": t("confirm") });
    const cancel = button("✕", () => answer(false), { "aria-label": t("undo") });
    /** @type {HTMLElement} */
    const row = h("div", { class: "undo confirming" }, cancel, confirm);
    row.addEventListener("keydown", ({ key }) => key === "Escape" && answer(false));
    signal.addEventListener("abort", () => answer(false));
    undo.after(row);
    confirm.focus({ preventScroll: true });
  });
}
