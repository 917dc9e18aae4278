// How the server will read a meld, and what fits one on the table. This follows melds.py.

import { COLOURS, HIGHEST, alike } from "./faces.js";
import { isGroup, isPair, isRun, plainOf } from "./sets.js";

export const ENDS = ["start", "end"];

const firstNumber = (run) => plainOf(run)[0].number - run.findIndex(({ joker }) => !joker);

function ascends(tiles) {
  const first = firstNumber(tiles);
  return first >= 1 && first + tiles.length - 1 <= HIGHEST && tiles.every(({ joker, number }, index) => joker || number === first + index);
}

/** `{kind, tiles, points}` for tiles in the order written, or null. */
export function read(tiles) {
  if (isPair(tiles)) return { kind: "pair", tiles, points: 0 };
  const { length } = tiles;
  const group = isGroup(tiles) ? { kind: "group", tiles, points: plainOf(tiles)[0].number * length } : null;
  if (!isRun(tiles, HIGHEST)) return group;
  const run = (first) => ({ kind: "run", tiles, points: length * first + (length * (length - 1)) / 2 });
  if (ascends(tiles)) {
    const written = run(firstNumber(tiles));
    return group?.points > written.points ? group : written;
  }
  if (group) return group;
  const backwards = [...tiles].reverse();
  return run(ascends(backwards) ? firstNumber(backwards) : Math.min(...plainOf(tiles).map(({ number }) => number), HIGHEST + 1 - length));
}

/** Whether a tile can join a meld of the table at that end. A group grows only at its `end` here. */
export function fits(tile, { kind, tiles }, at) {
  const plain = plainOf(tiles);
  if (kind === "run") {
    const number = firstNumber(tiles) + (at === "start" ? -1 : tiles.length);
    return number >= 1 && number <= HIGHEST && (tile.joker || alike(tile, { colour: plain[0].colour, number }));
  }
  return kind === "group" && at === "end" && tiles.length < COLOURS.length && isGroup([...tiles, tile]);
}

/** Whether a joker of a meld on the table stands for this tile. */
export function replacesJoker(tile, { kind, tiles }) {
  if (tile.joker || kind === "pair") return false;
  const stillReads = (meld) => (kind === "run" ? isRun(meld, HIGHEST) && ascends(meld) : meld.length === COLOURS.length && isGroup(meld));
  return tiles.some(({ joker }, index) => joker && stillReads(tiles.with(index, tile)));
}

export const isPenalised = (tile, melds) => tile.joker || melds.some((meld) => ENDS.some((at) => fits(tile, meld, at)));
