// Choosing a game. The dialog that follows is in opening_dialog.js.

import { loaded } from "./api.js";
import { suggestedName } from "./auth.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { emblem, site } from "./site.js";
import { dialog, field, whileBusy } from "./widgets.js";

export const nameField = () =>
  field(t("account.name"), {
    name: "name",
    value: suggestedName(),
    required: true,
    maxlength: 32,
    autocomplete: "nickname",
  });

const playerRange = ({ players }) => [...new Set([players[0], players.at(-1)])].join("–");

export function gameCards(choose) {
  const cards = h("div", { class: "game-cards" });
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

export const askHowToPlay = async (game, target) => (await loaded(import("./opening_dialog.js"))).askHowToPlay(game, target);

export function askGame(target) {
  const box = dialog(
    t("home.games"),
    gameCards((game) => {
      box.close();
      return askHowToPlay(game, target);
    }),
  );
}
