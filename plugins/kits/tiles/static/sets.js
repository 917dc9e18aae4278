// Pairs, groups and runs, and the best way to split a rack into them. The server checks them again.

import { must } from "/web/kit.js";
import { alike, COLOURS, HIGHEST } from "./faces.js";

/** @import { Face, Tile } from "./faces.js" */

/** @typedef {{sets: Tile[][], loose: Tile[]}} Split */
/** @typedef {{top: number, worth: (number: number) => number}} RunRules */

/**
 * A set, with the indexes of its tiles in the rack.
 * @typedef {{faces: Face[], indexes: number[]}} Filled
 */

/** @typedef {{value: number, melds: Filled[]}} Best */

/** @param {Tile[]} tiles */
export const plainOf = (tiles) => tiles.filter(({ joker }) => !joker);
/** @param {Tile[]} tiles @param {keyof Face} key */
const distinct = (tiles, key) => new Set(tiles.map((tile) => tile[key])).size;

/** @param {Tile[]} tiles */
export const isPair = (tiles) => tiles.length === 2 && (plainOf(tiles).length < 2 || alike(tiles[0], tiles[1]));

/** @param {Tile[]} tiles */
export function isGroup(tiles) {
  const plain = plainOf(tiles);
  return (
    tiles.length >= 3 &&
    tiles.length <= 4 &&
    distinct(plain, "number") === 1 &&
    distinct(plain, "colour") === plain.length
  );
}

/**
 * In any order. `top` is the highest number of a run: 14 where a 1 may follow 13.
 * @param {Tile[]} tiles @param {number} top
 */
export function isRun(tiles, top) {
  const plain = plainOf(tiles);
  if (
    tiles.length < 3 ||
    tiles.length > HIGHEST ||
    distinct(plain, "colour") !== 1 ||
    distinct(plain, "number") < plain.length
  )
    return false;
  const low = plain.map(({ number }) => number);
  const high = low.map((number) => (number === 1 && top > HIGHEST ? top : number));
  return [low, high].some((numbers) => Math.max(...numbers) - Math.min(...numbers) < tiles.length);
}

/** @param {Tile} a @param {Tile} b */
const byColour = (a, b) => Number(a.joker) - Number(b.joker) || a.colour - b.colour || a.number - b.number;
/** @param {Tile} a @param {Tile} b */
const byNumber = (a, b) => Number(a.joker) - Number(b.joker) || a.number - b.number || a.colour - b.colour;

/** @param {Tile[]} rack @param {Tile[][]} sets @param {typeof byColour} order @returns {Split} */
const withRest = (rack, sets, order) => ({
  sets,
  loose: rack.filter((tile) => !sets.flat().includes(tile)).sort(order),
});

/**
 * `{sets, loose}`. Twins come first, and jokers go to the highest single tiles.
 * @param {Tile[]} rack
 */
export function splitIntoPairs(rack) {
  const pairs = [];
  /** @type {Tile[]} */
  const singles = [];
  for (const tile of plainOf(rack).sort(byNumber)) {
    if (singles.length && alike(must(singles.at(-1)), tile)) pairs.push([must(singles.pop()), tile]);
    else singles.push(tile);
  }
  const jokers = rack.filter(({ joker }) => joker);
  while (jokers.length && jokers.length + singles.length > 1)
    pairs.push([must(singles.pop() ?? jokers.pop()), must(jokers.pop())]);
  return withRest(rack, pairs, byNumber);
}

/**
 * `{sets, loose}` with the most `worth(number)` in its sets. With `spare`, a tile is left to throw.
 * @param {Tile[]} held @param {RunRules & {spare: boolean}} rules
 */
export function splitIntoRuns(held, { top, worth, spare }) {
  const rack = [...held].sort(byNumber);
  /** @type {(Filled & {mask: number, value: number})[][]} */
  const starting = rack.map(() => []);
  for (const faces of shapes(top)) {
    const value = faces.reduce((sum, { number }) => sum + worth(number), 0);
    for (const indexes of fillings(faces, rack)) {
      const mask = indexes.reduce((bits, index) => bits | (1 << index), 0);
      starting[Math.min(...indexes)].push({ faces, indexes, mask, value });
    }
  }
  /** @type {Map<number, Best>} */
  const known = new Map([[0, { value: 0, melds: [] }]]);
  /** @param {number} left @returns {Best} */
  function best(left) {
    if (known.has(left)) return must(known.get(left));
    let found = best(left & (left - 1));
    for (const meld of starting[31 - Math.clz32(left & -left)]) {
      if ((meld.mask & left) !== meld.mask) continue;
      const rest = best(left ^ meld.mask);
      if (rest.value + meld.value > found.value)
        found = { value: rest.value + meld.value, melds: [meld, ...rest.melds] };
    }
    known.set(left, found);
    return found;
  }
  const all = (1 << rack.length) - 1;
  // From the last tile, so that a joker is the one left over if the split is as good without it.
  const splits = spare ? rack.map((_, index) => best(all ^ (1 << index))).reverse() : [best(all)];
  const { melds } = splits.reduce((one, other) => (other.value > one.value ? other : one));
  return withRest(
    rack,
    joined(melds).map(({ indexes }) => indexes.map((index) => rack[index])),
    byColour,
  );
}

/**
 * The faces of every group, and of every run up to five long: longer ones are two of these.
 * @param {number} top
 */
function* shapes(top) {
  for (let number = 1; number <= HIGHEST; number++) {
    const group = COLOURS.map((colour) => ({ colour, number }));
    yield group;
    for (const colour of COLOURS) {
      yield group.filter((face) => face.colour !== colour);
      for (let length = 3; length <= Math.min(5, top + 1 - number); length++) {
        yield Array.from({ length }, (_, step) => ({ colour, number: number + step }));
      }
    }
  }
}

/**
 * Each way to show these faces, as indexes in the rack.
 * @param {Face[]} faces @param {Tile[]} rack
 */
function fillings(faces, rack) {
  return faces.reduce(
    (ways, { colour, number }) => {
      const face = { colour, number: ((number - 1) % HIGHEST) + 1 };
      const fitting = [...rack.keys()].filter((index) => rack[index].joker || alike(rack[index], face));
      return ways.flatMap((way) => fitting.filter((index) => !way.includes(index)).map((index) => [...way, index]));
    },
    /** @type {number[][]} */ ([[]]),
  );
}

/**
 * Runs that meet end to end become one, which saves a gap.
 * @param {Filled[]} melds
 */
function joined(melds) {
  /** @type {Filled[]} */
  const chains = [];
  /** @param {Face[]} faces */
  const isLine = (faces) => faces[0].colour === faces[1].colour;
  for (const { faces, indexes } of [...melds].sort((a, b) => a.faces[0].number - b.faces[0].number)) {
    const before = { colour: faces[0].colour, number: faces[0].number - 1 };
    const chain =
      isLine(faces) &&
      chains.find(
        (other) =>
          isLine(other.faces) &&
          alike(must(other.faces.at(-1)), before) &&
          other.faces.length + faces.length <= HIGHEST,
      );
    if (chain) Object.assign(chain, { faces: [...chain.faces, ...faces], indexes: [...chain.indexes, ...indexes] });
    else chains.push({ faces, indexes });
  }
  return chains;
}
