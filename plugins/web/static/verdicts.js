// How a game or a hand ended, in words. `t` is the game's.

import { listed, t as pageWord } from "./language.js";

/** @import { Ending, Players, Translate } from "/web/kit.js" */

/** @param {number[] | null | undefined} positions @param {number | null} position */
export const isAmong = (positions, position) => position !== null && Boolean(positions?.includes(position));

/**
 * The player at a position. A spectator has none.
 * @param {{players: Players, position?: number | null}} fields
 */
export const ownPlayer = ({ players, position }) => (position == null ? undefined : players[position]);

/** @param {Players} players @param {number | null | undefined} position */
export const nameAt = (players, position) => ownPlayer({ players, position })?.name ?? pageWord("someone");

/** @param {Players} players @param {number[]} positions */
export const namesAt = (players, positions) => listed(positions.map((position) => nameAt(players, position)));

/** @param {Ending} ending @param {Translate} t */
export function verdict({ result, position, players }, t) {
  if (result.kind === "win")
    return t(isAmong(result.winners, position) ? "verdict.won" : "verdict.winners", {
      names: namesAt(players, result.winners ?? []),
    });
  if (result.kind !== "forfeit") return t(`verdict.${result.kind}`);
  const others = isAmong(result.losers, position) ? "verdict.partner_forfeited" : "verdict.forfeit";
  return t(result.loser === position ? "verdict.forfeited" : others, { name: nameAt(players, result.loser) });
}

/** @param {Pick<Ending, "result">} fields @param {Translate} t */
export const cause = ({ result }, t) =>
  [t(`result.${result.cause ?? result.reason}`), result.finish && t(`finish.${result.finish}`)]
    .filter(Boolean)
    .join(" · ");
