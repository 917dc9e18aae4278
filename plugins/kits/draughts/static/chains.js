// Captures, jump by jump. A view lists one route for each move, and a player may want another.

import { must } from "/web/kit.js";

/** @import { Pieces } from "./grid.js" */

/** @typedef {{men: number, lines: number[][], menCaptureBackward: boolean, takenPiecesBlock: boolean}} Variant */
/** @typedef {{start: string, at: string, direction: number[], taken: string[]}} Chain */

/** @param {string} piece */
export const sideOf = (piece) => (piece.toLowerCase() === "w" ? "white" : "black");
/** @param {string} piece */
export const isKing = (piece) => piece === piece.toUpperCase();

/** @param {string} square @param {number[]} parts */
function* ray(square, [right, up]) {
  let [file, rank] = ["abcdefgh".indexOf(square[0]), Number(square[1])];
  for (;;) {
    [file, rank] = [file + right, rank + up];
    if (file < 0 || file > 7 || rank < 1 || rank > 8) return;
    yield "abcdefgh"[file] + rank;
  }
}

// Routes that meet have the same key and are searched once. A king's would otherwise multiply.
/** @param {Chain} chain */
const keyOf = ({ start, at, direction, taken }) => [start, at, direction, [...taken].sort()].join();

/** The captures of exactly `length` pieces, on a board that maps squares to letters. */
export class Chains {
  /** @type {Map<string, boolean>} */
  #known = new Map();

  /** @param {Variant} variant @param {Pieces} pieces @param {number} length */
  constructor(variant, pieces, length) {
    this.variant = variant;
    this.pieces = pieces;
    this.length = length;
  }

  /**
   * Where the piece may stop next and still take the full number.
   * @param {string[]} path
   */
  next(path) {
    return this.#jumps(this.#walk(path))
      .filter((chain) => this.#finishes(chain))
      .map(({ at }) => at);
  }

  /**
   * The complete captures that begin with this path, by last square. Routes that take the same pieces count once.
   * @param {string[]} path
   */
  endings(path) {
    /** @type {Map<string, string[][]>} */
    const found = new Map();
    /** @type {Set<string>} */
    const seen = new Set();
    /** @param {Chain} chain @param {string[]} route */
    const search = (chain, route) => {
      const complete = chain.taken.length === this.length;
      const key = keyOf(complete ? { ...chain, direction: [] } : chain);
      if (seen.has(key)) return;
      seen.add(key);
      if (!complete) for (const longer of this.#jumps(chain)) search(longer, [...route, longer.at]);
      else found.set(chain.at, [...(found.get(chain.at) ?? []), route]);
    };
    search(this.#walk(path), path);
    return found;
  }

  /**
   * The squares of the pieces that a path has jumped.
   * @param {string[]} path
   */
  taken(path) {
    return this.#walk(path).taken;
  }

  /** @param {string[]} parts @returns {Chain} */
  #walk([start, ...stops]) {
    return stops.reduce((/** @type {Chain} */ chain, stop) => must(this.#jumps(chain).find(({ at }) => at === stop)), {
      start,
      at: start,
      direction: [0, 0],
      taken: [],
    });
  }

  /** @param {Chain} chain @returns {boolean} */
  #finishes(chain) {
    if (chain.taken.length === this.length) return true;
    const key = keyOf(chain);
    if (!this.#known.has(key))
      this.#known.set(
        key,
        this.#jumps(chain).some((longer) => this.#finishes(longer)),
      );
    return must(this.#known.get(key));
  }

  /** @param {Chain} chain @returns {Chain[]} */
  #jumps({ start, at, direction: [cameRight, cameUp], taken }) {
    const { lines, menCaptureBackward, takenPiecesBlock } = this.variant;
    const piece = must(this.pieces.get(start));
    const backward = sideOf(piece) === "white" ? -1 : 1;
    /** @param {string} square */
    const filled = (square) =>
      square !== start && this.pieces.has(square) && (takenPiecesBlock || !taken.includes(square));
    return lines.flatMap((direction) => {
      if (direction[0] === -cameRight && direction[1] === -cameUp) return [];
      if (direction[1] === backward && !isKing(piece) && !menCaptureBackward) return [];
      const line = [...ray(at, direction)].slice(0, isKing(piece) ? 7 : 2);
      const jumped = line.find(filled);
      if (!jumped || taken.includes(jumped) || sideOf(must(this.pieces.get(jumped))) === sideOf(piece)) return [];
      const behind = line.slice(line.indexOf(jumped) + 1);
      const stops = behind.some(filled) ? behind.slice(0, behind.findIndex(filled)) : behind;
      return stops.map((stop) => ({ start, at: stop, direction, taken: [...taken, jumped] }));
    });
  }
}
