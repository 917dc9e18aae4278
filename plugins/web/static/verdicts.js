// How a game or a hand ended, in words. `t` is the game's.

import { listed, t as pageWord } from "./language.js";

export const nameAt = (players, position) => players[position]?.name ?? pageWord("someone");

export const namesAt = (players, positions) => listed(positions.map((position) => nameAt(players, position)));

export function verdict({ result, position, players }, t) {
  if (result.kind === "win")
    return t(result.winners.includes(position) ? "verdict.won" : "verdict.winners", { names: namesAt(players, result.winners) });
  if (result.kind !== "forfeit") return t(`verdict.${result.kind}`);
  const others = result.losers?.includes(position) ? "verdict.partner_forfeited" : "verdict.forfeit";
  return t(result.loser === position ? "verdict.forfeited" : others, { name: nameAt(players, result.loser) });
}

export const cause = ({ result }, t) =>
  [t(`result.${result.reason}`), result.finish && t(`finish.${result.finish}`)].filter(Boolean).join(" · ");
