// A table seen from above, with a chair for each position of its game.

import { h } from "./dom.js";
import { t } from "./language.js";
import { knownUser, nameOf } from "./session.js";
import { emblem, gameOf } from "./site.js";
import { avatar } from "./widgets.js";

/** By position: `{id, name, bot, connected, timeouts}`. */
export function playersOf(players) {
  const bots = players.filter((player) => player.bot);
  const named = (player) => {
    const { bot = false, connected = true, timeouts = 0 } = player;
    const botName = bots.length > 1 ? t("bot.numbered", { number: bots.indexOf(player) + 1 }) : t("bot");
    return {
      id: bot ? null : player.user_id,
      name: bot ? botName : nameOf(player.user ?? knownUser(player.user_id)),
      bot,
      connected,
      timeouts,
    };
  };
  return Object.fromEntries(players.map((player) => [player.position, named(player)]));
}

/** `controls(position, player)` gives what can be done with a chair. */
export function chairs(summary, controls) {
  const game = gameOf(summary.game);
  const players = playersOf(summary.players);
  const chair = (position, index) => {
    const player = players[position];
    const angle = (index / game.positions.length) * 2 * Math.PI;
    return h(
      "li",
      {
        class: ["chair", !player && "free"],
        style: { "--x": Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) },
      },
      player ? avatar(player) : h("span", { class: "avatar", "aria-hidden": true }),
      h("bdi", {}, player?.name ?? t("chair.free")),
      controls(position, player),
    );
  };
  return h(
    "div",
    { class: "round-table" },
    h("div", { class: "felt" }, emblem(game)),
    h("ul", {}, game.positions.map(chair)),
  );
}
