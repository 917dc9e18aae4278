// `#/profile/ID`, which is also a person's own link: their record, and the way to befriend them.

import { button, confirm, dateAndTime, field, form, h, listed, notice, redraw, redrawer, submit } from "/web/kit.js";
import { actions, entryOf, followList, profileLink, standing } from "./list.js";
import { card } from "./screen.js";

/** @import { Api, Page, PageAt } from "/web/kit.js" */

export { words } from "./words.js";

const OUTCOMES = /** @type {const} */ (["won", "drawn", "lost"]);

/** @param {Page} page @param {Api.FriendsScore[]} scores */
export function scoreTable({ t, game }, scores) {
  /** @param {Api.FriendsScore} score */
  const row = (score) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, game(score.game).title),
      OUTCOMES.map((key) => h("td", {}, score[key])),
    );
  const heads = ["game", ...OUTCOMES].map((key) => h("th", { scope: "col" }, t(key)));
  return h("table", { class: "friend-scores" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, scores.map(row)));
}

/** @param {Page} page @param {Api.FriendsRecentGame} recent */
function gameRow({ t, game, nameOf, plugins }, { id, game: kind, ended_at, outcome, others }) {
  const title = `${game(kind).title} · ${t(outcome)}`;
  const facts = [dateAndTime(ended_at), listed(others.map((user) => nameOf(user)))].filter(Boolean).join(" · ");
  const parts = [h("strong", {}, title), h("small", {}, facts)];
  const href = plugins.includes("replays") ? `#/replays/${id}` : null;
  return h("li", {}, h(href ? "a" : "span", { class: "friend-name", href }, parts));
}

/** @param {Page} page @param {Api.PartialUser} user */
async function relation(page, user) {
  const { t } = page;
  const element = h("div", { class: "stack" });
  const draw = redrawer(element);
  const remove = async () =>
    (await confirm(t("remove.ask", { name: page.nameOf(user) }), t("remove"))) &&
    page.api("DELETE", `/users/@me/friends/${user.id}`);
  // Someone who came by a link shares no table with the reader, so this is the way to block or report them.
  const more = () => page.showPerson({ id: user.id, name: page.nameOf(user) });
  await followList(page, (entries) => {
    const entry = entryOf(entries, user);
    draw(entry, () => [
      h("p", { class: "muted" }, standing(page, entry)),
      h(
        "div",
        { class: "row" },
        actions(page, entry),
        entry.state === "friend" && button(t("remove"), remove),
        button(t("more"), more),
      ),
    ]);
  });
  return element;
}

/** @param {PageAt<"screen">} page */
function welcome(page) {
  const { t } = page;
  /** @param {Record<string, string>} values */
  async function enter({ name }) {
    await page.ensureAccount(name);
    page.go(location.hash);
  }
  const name = field(t("newcomer.name"), { name: "name", value: page.suggestedName(), required: true, maxlength: 32 });
  return [notice(t("newcomer"), form(enter, name, submit(t("newcomer.go")))), page.signInFirst()];
}

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  if (!page.user) return redraw(root, welcome(page));
  const { t } = page;
  const [id = page.user.id] = page.path;
  const { user, record, against_you, best_partner, recent_games } = await page.api("GET", `/users/${id}/record`);
  const games = recent_games.map((game) => gameRow(page, game));
  redraw(
    root,
    h(
      "div",
      { class: "stack friends-screen" },
      h("h1", {}, h("bdi", {}, page.nameOf(user))),
      user.id !== page.user.id && (await relation(page, user)),
      card(t("record"), record.length ? scoreTable(page, record) : h("p", { class: "muted" }, t("record.none"))),
      against_you.length > 0 && card(t("against"), scoreTable(page, against_you)),
      best_partner &&
        card(
          t("partner"),
          profileLink(
            page,
            best_partner.user,
            t("partner.score", { won: best_partner.won, played: best_partner.played }),
          ),
        ),
      games.length > 0 && card(t("games"), h("ul", { class: "friends" }, games)),
    ),
  );
}
