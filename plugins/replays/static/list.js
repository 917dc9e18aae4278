// The user's finished games.

import { button, dateAndTime, h, listed, must, redraw } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "replays.none": ["Games that you finish are kept here.", "Bitirdiğin oyunlar burada saklanır."],
  "replays.with": ["With {names}", "{names} ile"],
  ranked: ["Ranked", "Dereceli"],
  more: ["Show more", "Daha fazla göster"],
};

const PAGE = 24;

/** @param {Api.ReplaysReplay} replay */
export const endedAt = (replay) => dateAndTime(replay.ended_at);

/** @param {Api.ReplaysReplay} replay @param {Api.OwnUser | null} user */
export const ownPosition = (replay, user) =>
  replay.players.find(({ user_id }) => user_id === user?.id)?.position ?? null;

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, t } = page;

  /** @param {Api.ReplaysReplay[]} shown */
  async function load(shown) {
    const before = shown.length ? `&before=${must(shown.at(-1)).id}` : "";
    const { replays } = await api("GET", `/users/@me/table-game-replays?limit=${PAGE}${before}`);
    const all = [...shown, ...replays];
    redraw(
      root,
      h("h1", {}, t("title")),
      all.length
        ? h(
            "div",
            { class: "link-cards" },
            all.map((replay) => replayCard(replay, page)),
          )
        : h("p", { class: "muted" }, t("replays.none")),
      replays.length === PAGE && button(t("more"), () => load(all)),
    );
  }

  await load([]);
}

/** @param {Api.ReplaysReplay} replay @param {Page} page */
function replayCard(replay, page) {
  const { t } = page;
  const game = page.game(replay.game);
  const [players, position] = [page.players(replay.players), ownPosition(replay, page.user)];
  const others = Object.entries(players)
    .filter(([seat]) => Number(seat) !== position)
    .map(([, { name }]) => name);
  return h(
    "a",
    { class: "card link-card", href: `#/replays/${replay.id}` },
    game.emblem(),
    h(
      "span",
      {},
      h("strong", {}, game.title, " · ", game.verdict({ result: replay.result, position, players })),
      h("small", {}, t("replays.with", { names: listed(others) })),
      h("small", {}, endedAt(replay), replay.ranked && ` · ${t("ranked")}`),
    ),
  );
}
