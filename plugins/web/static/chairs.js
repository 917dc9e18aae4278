// A table seen from above, with a chair for each of its positions.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { sideMark } from "./plate.js";
import { playersOf } from "./players.js";
import { openPositions } from "./seating.js";
import { knownUser, nameOf } from "./session.js";
import { emblem, gameOf, positionsOf } from "./site.js";
import { avatar, button } from "./widgets.js";

/** @import { Api, Child, Player } from "/web/kit.js" */

export const words = {
  "chair.free": ["Free chair", "Boş sandalye"],
  "chair.sit": ["Sit here", "Otur"],
  "chair.at": ["{action}, chair {position}", "{action}, {position}. sandalye"],
  "chair.host": ["host", "masa sahibi"],
  "chair.reserved": ["reserved", "bekleniyor"],
};
addWords(words);

/**
 * The button for a chair that the user may take.
 * @param {Api.Summary} summary @param {number} position @param {(position: number) => unknown} sit
 */
export const sitButton = (summary, position, sit) =>
  openPositions(summary).includes(position) &&
  button(t("chair.sit"), () => sit(position), {
    class: "small primary",
    "data-key": `${summary.slot} ${position}`,
    "aria-label": t("chair.at", { action: t("chair.sit"), position }),
  });

/**
 * `controls(position, player)` gives what can be done with a chair.
 * @param {Api.Summary} summary @param {(position: number, player: Player | undefined) => Child} controls
 */
export function chairs(summary, controls) {
  const positions = positionsOf(summary);
  const players = playersOf(summary.players);
  /** @param {number} position @param {number} index */
  const chair = (position, index) => {
    const player = players[position];
    const reserved = player ? undefined : summary.reserved?.[position];
    const angle = (index / positions.length) * 2 * Math.PI;
    const note = player ? standing(player, summary) : reserved && "chair.reserved";
    return h(
      "li",
      {
        class: ["chair", !player && "free"],
        style: { "--x": Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) },
      },
      player ? avatar(player) : h("span", { class: "avatar", "aria-hidden": true }),
      sideMark(summary.sides ?? [], position),
      h("bdi", {}, player?.name ?? (reserved ? nameOf(knownUser(reserved)) : t("chair.free"))),
      note && h("small", {}, t(note)),
      controls(position, player),
    );
  };
  return h(
    "div",
    { class: ["round-table", positions.length > 4 && "crowded"] },
    h("div", { class: "felt" }, emblem(gameOf(summary.game))),
    h("ul", {}, positions.map(chair)),
  );
}

/** @param {Player} player @param {Api.Summary} summary */
function standing({ id, connected, automatic, out, level, removed }, { host, status }) {
  if (out) return "plate.out";
  if (removed) return "plate.removed";
  if (automatic) return "plate.stand_in";
  if (!connected) return "plate.away";
  if (level) return `level.${level}`;
  return status === "lobby" && id === host && "chair.host";
}
