// The user's finished games.

import { button, dateAndTime, h, listed, must, redraw, saveFile } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "replays.none": ["Games that you finish are kept here.", "Bitirdiğin oyunlar burada saklanır."],
  "replays.with": ["With {names}", "{names} ile"],
  "replays.download": ["Download all: {game}", "Tümünü indir: {game}"],
  "finished.back": ["Staff", "Yönetim"],
  "finished.note": [
    "You can open the games of rooms that you can see, and those that a report names.",
    "Görebildiğin odaların oyunlarını ve bir şikâyette geçen oyunları açabilirsin.",
  ],
  ranked: ["Ranked", "Dereceli"],
  more: ["Show more", "Daha fazla göster"],
};

export const PAGE = 24;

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
    /** @param {string} kind */
    const downloadAll = (kind) =>
      button(
        t("replays.download", { game: page.game(kind).title }),
        () => download(page, `/users/@me/table-game-replays/export?game=${kind}`),
        { class: "small" },
      );
    redraw(
      root,
      h("h1", {}, t("title")),
      all.length > 0 &&
        h("div", { class: "row downloads" }, [...new Set(all.map(({ game }) => game))].map(downloadAll)),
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

/**
 * An export needs the token, so it is fetched and then handed to the browser as a file.
 * @param {Page} page @param {string} path
 */
export async function download(page, path) {
  const response = await page.fetch("GET", path);
  const [, name] = must(response.headers.get("Content-Disposition")?.match(/filename="(.*)"/));
  saveFile(name, await response.blob());
}

/** @param {Api.ReplaysReplay} replay @param {Page} page */
export function replayCard(replay, page, isVisible = true) {
  const { t } = page;
  const game = page.game(replay.game);
  const [players, position] = [page.players(replay.players), ownPosition(replay, page.user)];
  const others = Object.entries(players)
    .filter(([seat]) => Number(seat) !== position)
    .map(([, { name }]) => name);
  return h(
    isVisible ? "a" : "div",
    { class: "card link-card", href: isVisible ? `#/replays/${replay.id}` : null },
    game.emblem(),
    h(
      "span",
      {},
      h("strong", {}, game.title, " · ", game.verdict({ result: replay.result, position, players })),
      h("small", {}, position === null ? listed(others) : t("replays.with", { names: listed(others) })),
      h("small", {}, endedAt(replay), replay.ranked && ` · ${t("ranked")}`),
    ),
  );
}
