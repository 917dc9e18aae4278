// Events in words: the game's own, those of the server and those of the match kit.

import { addWords, spelledOut, t } from "./language.js";
import { loadPart } from "./site.js";
import { cause, nameAt, verdict } from "./verdicts.js";

/** @import { Api, BoardState, Frame } from "/web/kit.js" */
/** @import { Game } from "./site.js" */

export const words = {
  "event.moved": ["moved", "oynadı"],
  "event.timeout": ["ran out of time", "süresini doldurdu"],
  "event.out": ["is out", "elendi"],
  "event.draw_offered": ["offered a draw", "beraberlik önerdi"],
  "event.draw_declined": ["declined the draw", "beraberliği reddetti"],
  "event.takeback_offered": ["asked for a takeback", "hamlesini geri almak istedi"],
  "event.takeback_declined": ["declined the takeback", "geri almayı reddetti"],
  "event.taken_back": ["took a move back", "hamlesini geri aldı"],
  "event.stand_in": ["is away, and a bot stands in", "masada değil, yerine bot oynuyor"],
  "event.returned": ["is back", "geri döndü"],
  "event.left": ["took over from a player who left", "kalkan oyuncunun yerine geçti"],
  "event.paused": ["Paused, with everyone away", "Masada kimse kalmadı, oyun durdu"],
  "event.resumed": ["The game goes on", "Oyun devam ediyor"],
  "event.hand_started": ["Hand {hand}", "{hand}. el"],
  "event.ready": ["is ready", "hazır"],
};
addWords(words);

/**
 * Resolves to the game's `events` module, with `text(event, state)`, which is null for an event to leave out.
 * @param {Game} game
 */
export async function narrator(game) {
  const { describe, numbered, notation } = await loadPart(game, "events");

  /** @param {unknown} written */
  const notate = (written = "") => notation?.(String(written), game.t) ?? String(written);

  /** @param {Api.Event} event @param {BoardState} state */
  function text({ key, position = null, values = {} }, state) {
    const { players } = state;
    const own = describe?.({ key, position, values }, { t: game.t, nameAt: (seat) => nameAt(players, seat), state });
    if (own !== undefined) return own;
    if (key === "hand_ended") {
      const ending = { result: /** @type {Api.Result} */ (values.result), position: null, players };
      return `${verdict(ending, game.t)} · ${cause(ending, game.t)}`;
    }
    const shown = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, inWords(value)]));
    if (shown.notation) shown.notation = notate(shown.notation);
    if (game.t.has(`event.${key}`)) return game.t(`event.${key}`, shown);
    if (shown.notation) return shown.notation;
    const details = Object.entries(shown).map(([name, value]) => `${spelledOut(name).toLowerCase()} ${value}`);
    return [spelledOut(key), details.join(", ")].filter(Boolean).join(": ");
  }

  return { text, numbered, notate };
}

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (value === null || typeof value !== "object") return String(value ?? "–");
  if (Array.isArray(value)) return value.map(inWords).join(" ");
  return `(${Object.entries(value)
    .map(([name, inner]) => `${name}: ${inWords(inner)}`)
    .join(", ")})`;
}

/**
 * A frame's events. A game that tells none still shows who moved.
 * @param {Frame} frame @returns {Api.Event[]}
 */
export const eventsOf = ({ events, position }) =>
  events.length || position === null ? events : [{ key: "moved", position }];
