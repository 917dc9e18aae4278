// Choosing a game. The dialog that follows is in opening_dialog.js.

import { loaded } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { emblem, site } from "./site.js";
import { dialog, whileBusy } from "./widgets.js";

/** @import { Game } from "./site.js" */

/**
 * Where a table is to be opened.
 * @typedef {[roomId: string, slot: string]} Target
 */

/** @param {Game} game */
const playerRange = ({ players }) => [...new Set([players[0], players.at(-1)])].join("–");

/** @param {(game: Game) => unknown} choose */
export function gameCards(choose) {
  const cards = h("div", { class: "game-cards" });
  /** @param {Game} game */
  const card = (game) =>
    h(
      "button",
      {
        type: "button",
        class: "game-card",
        "data-game": game.kind,
        "data-key": game.kind,
        onclick: () => whileBusy(cards, () => choose(game)),
      },
      emblem(game),
      h("strong", {}, game.t("title")),
      h("small", {}, t("game.players", { count: playerRange(game) })),
    );
  cards.append(...site.games.map(card));
  return cards;
}

/** @param {Game} game @param {Target} [target] */
export const askHowToPlay = async (game, target) =>
  (await loaded(import("./opening_dialog.js"))).askHowToPlay(game, target);

/** @param {Target} target */
export function askGame(target) {
  const box = dialog(
    t("home.games"),
    gameCards((game) => {
      box.close();
      return askHowToPlay(game, target);
    }),
  );
}
