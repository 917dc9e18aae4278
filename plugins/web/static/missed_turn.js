// Telling a player that their time ran out, and what was played for them.

import { loaded } from "./api.js";
import { addWords, t } from "./language.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Game } from "./site.js" */
/** @import { Explain, NoticeLine, StageState } from "./stage.js" */

export const words = {
  late: ["Time ran out.", "Süren doldu."],
  "late.played": ["Played for you: {moves}.", "Yerine oynandı: {moves}."],
  "late.played_unknown": ["Your turn was played for you.", "Sıran senin yerine oynandı."],
};
addWords(words);

/**
 * It says nothing unless this state brings the viewer's timeout.
 * @param {Game} game @param {Parameters<Explain>} change @param {string | false} [warning]
 */
export function explainMissedTurn(game, [notice, state, before, dropped], warning = false) {
  const { events, position } = state;
  const timeout = events.findIndex((event) => event.key === "timeout" && event.position === position);
  if (state.result || events === before?.events || timeout < 0) return;
  sayWhatWasPlayed(notice, game, state, events.slice(timeout + 1), dropped, warning);
}

/**
 * @param {NoticeLine} notice @param {Game} game @param {StageState} state @param {Api.Event[]} events
 * @param {boolean} dropped @param {string | false} warning
 */
async function sayWhatWasPlayed(notice, game, state, events, dropped, warning) {
  const { position } = state;
  const { text } = await (await loaded(import("./narration.js"))).narrator(game);
  // The same change can go on to the next player's roll, or to the next deal.
  const end = events.findIndex((event) => event.key !== "timeout" && event.position !== position);
  const own = events
    .slice(0, end < 0 ? undefined : end)
    .filter((event) => event.key !== "timeout" && event.key !== "stand_in");
  const moves = own
    .map((event) => text(event, state))
    .filter(Boolean)
    .join(", ");
  const played = moves ? t("late.played", { moves }) : t("late.played_unknown");
  notice.say([t(dropped ? "turn.dropped" : "late"), played, warning].filter(Boolean).join(" "));
}
