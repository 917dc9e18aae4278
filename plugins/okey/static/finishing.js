// The one judge of whether a rack finishes, however it is arranged. The server checks the sets again.

import { isGroup, isPair, isRun, splitIntoPairs, splitIntoRuns } from "./sets.js";

/** @import { Tile } from "./faces.js" */

/** @typedef {{thrown: Tile, sets: Tile[][]}} Finish */

const ONE_AFTER_13 = 14;

/** @param {Tile[]} tiles */
const isMeld = (tiles) => isGroup(tiles) || isRun(tiles, ONE_AFTER_13);
/** @param {Tile[]} tiles */
const isSet = (tiles) => isMeld(tiles) || isPair(tiles);
export const RULES = { width: 13, top: ONE_AFTER_13, worth: () => 1, isSet };

/**
 * A finish for each tile that can be thrown last, with those that score most first. Pairs score more than runs do.
 * @param {Tile[]} rack @returns {Finish[]}
 */
export function finishesOf(rack) {
  const finishes = rack.flatMap((thrown) => {
    const kept = rack.filter((tile) => tile !== thrown);
    const splits = [splitIntoPairs(kept), splitIntoRuns(kept, { ...RULES, spare: false })];
    const whole = splits.find(({ loose }) => !loose.length);
    return whole ? [{ thrown, sets: whole.sets }] : [];
  });
  /** @param {Finish} finish */
  const rank = ({ thrown, sets }) => (thrown.joker ? 2 : Number(sets.every(isPair)));
  return finishes.sort((a, b) => rank(b) - rank(a));
}

/**
 * The player's own sets for this finish, or null if the rack has to be rearranged for it.
 * @param {Finish} finish @param {Tile[][]} clusters
 */
export function asArranged({ thrown, sets }, clusters) {
  const own = clusters.map((cluster) => cluster.filter((tile) => tile !== thrown)).filter(({ length }) => length);
  return own.every(sets.every(isPair) ? isPair : isMeld) ? own : null;
}

/**
 * For a rack with no finish, what is wrong with its clusters, and the tiles at fault.
 * @param {Tile[][]} clusters @returns {[string, Tile[]]}
 */
export function faultIn(clusters) {
  const singles = clusters.filter(({ length }) => length === 1).flat();
  const broken = clusters.find((cluster) => cluster.length > 1 && !isSet(cluster));
  if (broken) return clusters.length > 2 || clusters.some(isSet) ? ["not_a_set", broken] : ["incomplete", []];
  if (singles.length > 1) return ["left_out", singles];
  return clusters.some(isPair) ? ["mixed", clusters.filter(isPair).flat()] : ["none_spare", []];
}
