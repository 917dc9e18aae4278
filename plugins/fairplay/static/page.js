// What fair play adds to the page: the dice, the ways to them, and the staff's signs.

import { h, link } from "/web/kit.js";

/** @import { Panels, Screens } from "/web/kit.js" */

export const words = {
  title: ["Are the dice fair?", "Zarlar adil mi?"],
  short: ["Dice", "Zarlar"],
};

/** @type {Screens} */
export const screens = { dice: () => import("./dice.js") };

/** @type {Panels<{kinds: string[]}>} */
export const panels = {
  account: ({ config, t }) => config.kinds.length > 0 && h("div", { class: "card" }, link(t("title"), "#/dice")),
  result: ({ config, t, table }) =>
    table && config.kinds.includes(table.summary.game) && link(t("short"), "#/dice", "small"),
  staff_account: ({ standing }) => standing.reports > 0 && import("./signs.js"),
};
