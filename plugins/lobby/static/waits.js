// The account's own waits on the home page, and the friends who want it as their partner.

import { button, h } from "/web/kit.js";
import { ask, headCount, termsLine } from "./queue.js";

/** @import { Api, Child, Page, Terms } from "/web/kit.js" */

export const words = {
  "queue.bots": ["Start with bots", "Botlarla başla"],
  "queue.bots.agreed": [
    "{agreed} of {count} would start with bots",
    "{count} kişiden {agreed} kişi botlarla başlamaya hazır",
  ],
  "queue.bots.now": ["Start without the rest", "Diğerlerini beklemeden başla"],
  "queue.bots.undo": ["Wait for people", "Oyuncu bekle"],
  "queue.drop": ["Stop waiting for {game}", "{game} için beklemeyi bırak"],
  "partner.choose": ["Choose a partner", "Eşini seç"],
  "partner.awaited": ["Waiting for your partner to accept", "Eşinin kabul etmesi bekleniyor"],
  "partner.with": ["With your partner", "Eşinle birlikte"],
  "partner.invites": ["{name} wants you as their partner", "{name} seninle eş olmak istiyor"],
  "partner.accept": ["Play as partners", "Eş ol"],
};

/** @param {Page} page @param {Terms} terms @param {Child} lines @param {Child} buttons @param {Child} [corner] */
function card(page, terms, lines, buttons, corner) {
  const game = page.game(terms.game);
  const about = h("div", {}, h("h3", {}, game.title), termsLine(game, terms), lines);
  return h(
    "div",
    { class: "felt stack searching" },
    h("div", { class: "hall-row" }, game.emblem(), about, corner),
    h("div", { class: "wait-buttons" }, buttons),
  );
}

/** @param {Page} page @param {Api.LobbyPartnerInvitation} invitation */
export function invitationCard(page, { user, request }) {
  const { t } = page;
  const accept = button(t("partner.accept"), () => ask(page, request), {
    class: "primary",
    "data-key": `accept ${user.id} ${request.game}`,
  });
  return card(page, request, h("strong", {}, t("partner.invites", { name: page.nameOf(user) })), accept);
}

/** @param {Page} page @param {Api.LobbyOwnEntry} entry @param {Api.LobbyEntryStatus} [status] */
export function waitCard(page, { id, request }, status) {
  const { t } = page;
  const { accept_bots, partner_id, ranked } = request;
  const waiting = status?.waiting;
  /** @param {string} key @param {Partial<Api.LobbyQueueRequest>} change */
  const changing = (key, change) =>
    button(t(key), () => ask(page, { ...request, ...change }), { "data-key": key + id });
  async function choosePartner() {
    const chosen = await (await page.load(import("./partner.js"))).askForPartner(page);
    if (chosen) await ask(page, { ...request, partner_id: chosen });
  }
  const lines = [
    waiting && h("strong", {}, headCount(page, waiting)),
    partner_id && status && h("span", {}, t(waiting ? "partner.with" : "partner.awaited")),
    waiting &&
      waiting.agreed > 0 &&
      h("span", {}, t("queue.bots.agreed", { agreed: waiting.agreed, count: waiting.count })),
  ];
  const mayPair = status?.has_pairs && !partner_id && page.plugins.includes("friends");
  const buttons = [
    !(ranked || accept_bots) && changing("queue.bots", { accept_bots: true }),
    accept_bots && waiting && changing("queue.bots.now", { bots_after: 0 }),
    accept_bots && changing("queue.bots.undo", { accept_bots: false, bots_after: null }),
    mayPair && button(t("partner.choose"), choosePartner, { "data-key": `partner ${id}` }),
  ];
  const drop = button("×", () => page.api("DELETE", `/lobby/queue/${id}`), {
    "aria-label": t("queue.drop", { game: page.game(request.game).title }),
    "data-key": `drop ${id}`,
  });
  return card(page, request, lines, buttons, drop);
}
