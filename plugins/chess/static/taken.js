// The pieces that a side has lost. A position alone cannot tell a promoted pawn from the piece that it replaces.

/** @import { Api } from "/web/kit.js" */

/** @type {Record<string, number>} */
const STARTING_COUNTS = { q: 1, r: 2, b: 2, n: 2, p: 8 };

/**
 * What that side's pawns have become, from the game's events.
 * @param {Api.Event[]} events @param {string} lastRank
 */
export function promotionsIn(events, lastRank) {
  /** @type {string[]} */
  const moves = [];
  for (const { key, values } of events) {
    if (key === "move") moves.push(String(values?.uci));
    if (key === "taken_back") moves.splice(-Number(values?.moves));
  }
  return moves.filter((uci) => uci[3] === lastRank && uci[4]).map((uci) => uci[4]);
}

/**
 * All are kinds of one side's pieces, in lower case.
 * @param {string[]} standing @param {string[]} promotions @returns {string[]}
 */
export function takenFrom(standing, promotions) {
  /** @param {string[]} kinds @param {string} kind */
  const count = (kinds, kind) => kinds.filter((each) => each === kind).length;
  /** @param {string} kind An extra piece is a promoted pawn, even where no event tells of it. */
  const promoted = (kind) => Math.max(count(promotions, kind), count(standing, kind) - STARTING_COUNTS[kind]);
  const kinds = Object.keys(STARTING_COUNTS);
  const pawnsSpent = kinds.reduce((sum, kind) => sum + promoted(kind), 0);
  return kinds.flatMap((kind) => {
    const had = STARTING_COUNTS[kind] + (kind === "p" ? -pawnsSpent : promoted(kind));
    return Array(Math.max(0, had - count(standing, kind))).fill(kind);
  });
}
