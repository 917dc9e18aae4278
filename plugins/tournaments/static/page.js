// What tournaments add to the page. Every visit loads this file, so the rest comes when it is needed.

import { h } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

export const words = { title: ["Tournaments", "Turnuvalar"] };

const line = h("div", { role: "status" });
/** @param {Page} page */
const calls = (page) => page.load(import("./calls.js"));

/** @param {Page} page */
export function start(page) {
  page.on(
    "READY",
    async (ready) => (ready.tournaments || line.firstChild) && (await calls(page)).hearReady(page, line),
  );
  page.on("TOURNAMENT_CALL", async (call) => (await calls(page)).hearCall(page, line, call));
  page.on("TOURNAMENT_UPDATE", async (update) => (await calls(page)).hearUpdate(page, line, update));
}

/** @type {Screens} */
export const screens = {
  tournaments(page) {
    if (!page.user) return page.signInFirst();
    return page.path[0] ? import("./event.js") : import("./list.js");
  },
  live: () => import("./live.js"),
};

/** @type {Panels} */
export const panels = {
  menu: ({ t, user }) => user && h("a", { href: "#/tournaments" }, t("title")),
  notice(page) {
    if (line.firstChild) calls(page).then(({ draw }) => draw(page, line));
    return line;
  },
  table: ({ table }) => Boolean(table?.summary.labels?.tournament) && import("./at_table.js"),
};
