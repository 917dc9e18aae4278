// How the server will read a meld, and what fits one on the table. This follows melds.py.

import { alike, COLOURS, HIGHEST } from "./faces.js";
import { isGroup, isPair, isRun, plainOf } from "./sets.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */

/** @typedef {Api.Okey101Addition["at"]} End */
/** @typedef {{kind: Api.Okey101MeldView["kind"], tiles: Tile[], points: number}} Meld */
/** @typedef {Omit<Api.Okey101MeldView, "tiles"> & {tiles: Tile[]}} LaidMeld */

/** @type {End[]} */
export const ENDS = ["start", "end"];

/** @param {string | undefined} name */
export const endNamed = (name) => ENDS.find((end) => end === name);

/** @param {Tile[]} run */
const firstNumber = (run) => plainOf(run)[0].number - run.findIndex(({ joker }) => !joker);

/** @param {Tile[]} tiles */
function ascends(tiles) {
  const first = firstNumber(tiles);
  return (
    first >= 1 &&
    first + tiles.length - 1 <= HIGHEST &&
    tiles.every(({ joker, number }, index) => joker || number === first + index)
  );
}

/**
 * The meld of these tiles in the order written, or null.
 * @param {Tile[]} tiles @returns {Meld | null}
 */
export function read(tiles) {
  if (isPair(tiles)) return { kind: "pair", tiles, points: 0 };
  const { length } = tiles;
  /** @type {Meld | null} */
  const group = isGroup(tiles) ? { kind: "group", tiles, points: plainOf(tiles)[0].number * length } : null;
  if (!isRun(tiles, HIGHEST)) return group;
  /** @param {number} first @returns {Meld} */
  const run = (first) => ({ kind: "run", tiles, points: length * first + (length * (length - 1)) / 2 });
  if (ascends(tiles)) {
    const written = run(firstNumber(tiles));
    return group && group.points > written.points ? group : written;
  }
  if (group) return group;
  const backwards = [...tiles].reverse();
  return run(
    ascends(backwards)
      ? firstNumber(backwards)
      : Math.min(...plainOf(tiles).map(({ number }) => number), HIGHEST + 1 - length),
  );
}

/**
 * Whether a tile can join a meld of the table at that end. A group grows only at its `end` here.
 * @param {Tile} tile @param {LaidMeld} meld @param {End} at
 */
export function fits(tile, { kind, tiles }, at) {
  const plain = plainOf(tiles);
  if (kind === "run") {
    const number = firstNumber(tiles) + (at === "start" ? -1 : tiles.length);
    return number >= 1 && number <= HIGHEST && (tile.joker || alike(tile, { colour: plain[0].colour, number }));
  }
  return kind === "group" && at === "end" && tiles.length < COLOURS.length && isGroup([...tiles, tile]);
}

/**
 * Whether a joker of a meld on the table stands for this tile.
 * @param {Tile} tile @param {LaidMeld} meld
 */
export function replacesJoker(tile, { kind, tiles }) {
  if (tile.joker || kind === "pair") return false;
  /** @param {Tile[]} meld */
  const stillReads = (meld) =>
    kind === "run" ? isRun(meld, HIGHEST) && ascends(meld) : meld.length === COLOURS.length && isGroup(meld);
  return tiles.some(({ joker }, index) => joker && stillReads(tiles.with(index, tile)));
}

/** @param {Tile} tile @param {LaidMeld[]} melds */
export const isPenalised = (tile, melds) => tile.joker || melds.some((meld) => ENDS.some((at) => fits(tile, meld, at)));
