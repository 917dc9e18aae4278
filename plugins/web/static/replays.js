// My finished games.

import { api } from "./api.js";
import { playersOf } from "./chairs.js";
import { h, redraw } from "./dom.js";
import { language, listed, t } from "./language.js";
import { signInFirst } from "./router.js";
import { session } from "./session.js";
import { emblem, gameOf } from "./site.js";
import { verdict } from "./stage.js";
import { button } from "./widgets.js";

const PAGE = 24;

export const endedAt = (replay) =>
  new Date(replay.ended_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const ownPosition = (replay) =>
  replay.players.find(({ user_id }) => user_id === session.user.id)?.position ?? null;

export async function show(root) {
  if (!session.user) return redraw(root, signInFirst());

  async function load(shown) {
    const before = shown.length ? `&before=${shown.at(-1).id}` : "";
    const { replays } = await api("GET", `/users/@me/table-game-replays?limit=${PAGE}${before}`);
    const all = [...shown, ...replays];
    redraw(
      root,
      h("h1", {}, t("nav.replays")),
      all.length
        ? h("div", { class: "link-cards" }, all.map(replayCard))
        : h("p", { class: "muted" }, t("replays.none")),
      replays.length === PAGE && button(t("more"), () => load(all)),
    );
  }

  await load([]);
}

function replayCard(replay) {
  const game = gameOf(replay.game);
  const [players, position] = [playersOf(replay.players), ownPosition(replay)];
  const others = Object.entries(players)
    .filter(([seat]) => Number(seat) !== position)
    .map(([, { name }]) => name);
  return h(
    "a",
    { class: "card link-card", href: `#/replays/${replay.id}` },
    emblem(game),
    h(
      "span",
      {},
      h("strong", {}, game.t("title"), " · ", verdict({ result: replay.result, position, players }, game.t)),
      h("small", {}, t("replays.with", { names: listed(others) })),
      h("small", {}, endedAt(replay), replay.ranked && ` · ${t("table.ranked")}`),
    ),
  );
}
