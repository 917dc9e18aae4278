// What fair play adds to the page: the dice, the ways to them, and the staff's signs.

import { h, link, redraw } from "/web/kit.js";

/** @import { PageAt, Panels, Screens } from "/web/kit.js" */

export const words = {
  title: ["Are the dice fair?", "Zarlar adil mi?"],
  short: ["Dice", "Zarlar"],
};

/** The result's own row has no room for another button. @param {HTMLElement} root @param {PageAt<"table">} page */
function linkOnceEnded(root, page) {
  const dice = link(page.t("short"), "#/dice", "small");
  const draw = () => redraw(root, page.table?.summary.result && dice);
  page.on("table", draw);
  draw();
}

/** @type {Screens} */
export const screens = { dice: () => import("./dice.js") };

/** @type {Panels<{kinds: string[]}>} */
export const panels = {
  account: ({ config, t }) => config.kinds.length > 0 && h("div", { class: "card" }, link(t("title"), "#/dice")),
  table: ({ config, table }) => config.kinds.includes(table?.summary.game ?? "") && { mount: linkOnceEnded },
  staff_account: ({ standing }) => standing.reports > 0 && import("./signs.js"),
};
