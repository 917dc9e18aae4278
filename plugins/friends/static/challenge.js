// Inviting a friend to a game. A tap on a game opens its table, with the usual terms.

import { dialog, form, h, redraw, submit } from "/web/kit.js";

/** @import { Api, Page, PageGame, Terms } from "/web/kit.js" */

/** @param {Page} page @param {string[]} userIds @param {Terms} terms */
async function challenge(page, userIds, terms) {
  const made = await page.api("POST", "/challenges", { user_ids: userIds, table: { ...terms, casual: true } });
  let isSeated = false;
  try {
    isSeated = await page.goToTable(made.channel_id, made.slot, made.position);
  } finally {
    if (!isSeated) await page.api("DELETE", `/challenges/${made.id}`);
  }
}

/** @param {Page} page @param {Api.PartialUser} friend */
export function askGame(page, friend) {
  const { t, nameOf } = page;
  const invited = new Set([friend.id]);
  const choosesTerms = h("input", { type: "checkbox" });
  const cards = h("div", { class: "game-cards" });
  const others = h("div", { class: "stack" });

  /** @param {PageGame} game */
  const card = ({ kind, title, emblem, positions }) =>
    positions.length > invited.size &&
    h("button", { class: "game-card", name: "kind", value: kind }, emblem(), h("strong", {}, title));
  const drawCards = () => redraw(cards, page.games.map(card));

  /** @param {Api.FriendsEntry} entry */
  function tick({ user, online }) {
    const onchange = () => {
      if (!invited.delete(user.id)) invited.add(user.id);
      drawCards();
    };
    const note = online && h("small", {}, t("state.online"));
    return h("label", { class: "check" }, h("input", { type: "checkbox", onchange }), h("bdi", {}, nameOf(user)), note);
  }

  /** @param {Record<string, string>} values */
  async function choose({ kind }) {
    const game = page.game(kind);
    if (!choosesTerms.checked) return challenge(page, [...invited], await game.usualTerms());
    const { element, terms } = await game.termsForm();
    const send = () => challenge(page, [...invited], terms());
    choices.replaceWith(form(send, h("h3", {}, game.title), element, submit(t("invite"))));
  }

  drawCards();
  const fold = h("details", { class: "friends-more", hidden: true }, h("summary", {}, t("challenge.more")), others);
  const choices = form(choose, cards, h("label", { class: "check" }, choosesTerms, t("challenge.terms")), fold);
  dialog(t("challenge", { name: nameOf(friend) }), choices);
  return page.api("GET", "/users/@me/friends").then(({ friends }) => {
    const more = friends.filter(({ state, user }) => state === "friend" && user.id !== friend.id);
    more.sort((one, other) => Number(other.online) - Number(one.online));
    redraw(others, h("small", {}, t("challenge.order")), more.map(tick));
    fold.hidden = !more.length;
  });
}
