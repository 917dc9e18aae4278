// The card in the account that decides whether the user shows on leaderboards.

import { calendarDay, confirm, field, form, h, must, redraw, submit, toast } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */
/** @import { Limits } from "./page.js" */

export { words } from "./words.js";

/** @param {HTMLElement} root @param {Page<Limits>} page */
export function mount(root, page) {
  const { config, settings, t, user } = page;

  /** @param {Record<string, string>} values */
  async function save({ born, hidden }) {
    const date = born && calendarDay(born);
    if (born && !(await confirm(t("listing.born.ask", { date }), t("listing.born.do")))) return;
    if (born) await page.updateUser({ date_of_birth: born });
    await page.updateSettings({ table_game_leaderboard_hidden: Boolean(hidden) });
    toast(t("saved"));
    mount(root, page);
  }

  const born = field(t("listing.born"), {
    name: "born",
    type: "date",
    min: "1900-01-01",
    value: must(user).date_of_birth,
    disabled: Boolean(must(user).date_of_birth),
  });
  const hidden = h("input", {
    type: "checkbox",
    name: "hidden",
    checked: must(settings).table_game_leaderboard_hidden,
  });
  redraw(
    root,
    h(
      "section",
      { class: "card stack", "aria-label": t("listing") },
      h("h2", {}, t("listing")),
      h("p", { class: "muted" }, t("listing.why", config)),
      form(
        save,
        born,
        h("label", { class: "check" }, hidden, t("listing.hide")),
        submit(t("save"), { class: "button", "data-key": "save" }),
      ),
    ),
  );
}
