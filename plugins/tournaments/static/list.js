// The tournaments that are running and coming, and the hall of fame.

import { button, h, redraw } from "/web/kit.js";
import { facts, winners } from "./figures.js";

/** @import { Page } from "/web/kit.js" */

export { words } from "./words.js";

const SECTIONS = { running: "status.running", open: "status.open", finished: "fame" };

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { t } = page;
  const [rights, ...sections] = await Promise.all([
    page.api("GET", "/users/@me/tournament-rights"),
    ...Object.entries(SECTIONS).map(([status, title]) => section(page, status, t(title))),
  ]);
  const make = async () => (await page.load(import("./making.js"))).askToMake(page, rights);
  const mayMake = rights.site || rights.guild_ids.length > 0;
  redraw(
    root,
    h(
      "div",
      { class: "row between" },
      h("h1", {}, t("title")),
      mayMake && button(t("make"), make, { class: "primary" }),
    ),
    sections.some(Boolean) ? sections : h("p", { class: "muted" }, t("none")),
  );
}

/** @param {Page} page @param {string} status @param {string} title */
async function section(page, status, title) {
  const cards = h("div", { class: "tourney-list" });
  const older = button(page.t("older"), more);
  let before = "";
  async function more() {
    const { tournaments, next } = await page.api("GET", `/tournaments?status=${status}${before}`);
    for (const event of tournaments) {
      const about = [
        h("strong", {}, h("bdi", {}, event.name)),
        h("small", {}, facts(page, event)),
        winners(page, event),
      ];
      cards.append(h("a", { class: "card", href: `#/tournaments/${event.id}` }, about));
    }
    before = `&before=${next}`;
    older.hidden = !next;
  }
  await more();
  return cards.firstChild && h("section", {}, h("h2", {}, title), cards, older);
}
