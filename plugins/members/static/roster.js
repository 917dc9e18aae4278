// The staff's screen of members, at `#/members`: the import, the cards and the export.

import { button, confirm, h, link, redraw, saveFile } from "/web/kit.js";
import { openSheet } from "./cards.js";
import { importing } from "./importing.js";

/** @import { Api, Child, Page } from "/web/kit.js" */

export { words } from "./roster_words.js";

const PAGE_SIZE = 1000;

/** @param {string} title @param {...Child} children */
const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

/** @param {Page} page */
async function readMembers({ api }) {
  /** @type {Api.MembersImportedMember[]} */
  const all = [];
  for (;;) {
    const { members } = await api("GET", `/admin/members?limit=${PAGE_SIZE}&after=${all.at(-1)?.user.id ?? 0}`);
    all.push(...members);
    if (members.length < PAGE_SIZE) return all;
  }
}

/** Among the staff's tabs, this is only the way here. @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { t } = page;
  if ("role" in page) return redraw(root, page.role === "admin" && h("a", { href: "#/members" }, t("roster.title")));
  const cards = h("div", { class: "stack" });
  async function drawCards() {
    const members = await readMembers(page);
    const waiting = members.filter((each) => !each.signed_in);
    const lacking = waiting.filter((each) => !each.link_until);
    /** @param {Api.MembersImportedMember[]} some */
    async function make(some) {
      await openSheet(
        page,
        some.map(({ user }) => user),
      );
      await drawCards();
    }
    const remake = async () =>
      (await confirm(t("cards.remake.ask"), t("cards.remake", { count: waiting.length }))) && make(waiting);
    redraw(
      cards,
      h("p", {}, t("cards.state", { count: members.length, waiting: waiting.length })),
      lacking.length > 0 &&
        button(t("cards.make", { count: lacking.length }), () => make(lacking), { class: "primary" }),
      waiting.length > lacking.length && button(t("cards.remake", { count: waiting.length }), remake),
    );
  }
  const download = async () => saveFile("members.csv", await (await page.fetch("GET", "/admin/members/export")).blob());
  await drawCards();
  redraw(
    root,
    h("div", { class: "row between" }, h("h1", {}, t("roster.title")), link(t("roster.back"), "#/admin")),
    h(
      "div",
      { class: "stack" },
      card(t("import.title"), importing(page, drawCards)),
      card(t("cards.title"), cards),
      h("div", { class: "row" }, button(t("roster.export"), download)),
    ),
  );
}
