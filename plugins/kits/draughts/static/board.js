// The board of every dama. Each brings its own `variant.js`.

import { must } from "/web/kit.js";
import { Chains, isKing, sideOf } from "./chains.js";
import { disc } from "./disc.js";
import { piecesIn } from "./grid.js";
import { playOnGrid } from "./grid_play.js";
import { bankClock } from "./sides.js";
import { variant } from "./variant.js";

/** @import { Api, Mount } from "/web/kit.js" */
/** @import { GridPosition } from "./grid_play.js" */
/** @import { Pieces } from "./grid.js" */
/** @import { Side } from "./sides.js" */

/** @typedef {Api.DamaView | Api.DamaNormalView} DamaView */

export const clock = bankClock((/** @type {DamaView} */ view) => view.turn);

/** @param {Side} side */
const manOf = (side) => side[0];
/** @param {string[]} squares @param {string} mark @returns {[string, string][]} */
const marked = (squares, mark) => squares.map((square) => [square, mark]);

/**
 * The captures that the player must choose from, or null if the listed moves are plain ones.
 * @param {Pieces} pieces @param {string[][]} parts
 */
function chainsOf(pieces, [listed]) {
  const chains = listed && new Chains(variant, pieces, listed.length - 1);
  return chains?.next([listed[0]]).includes(listed[1]) ? chains : null;
}

/** @param {DamaView} view @returns {GridPosition} */
export function read(view) {
  const pieces = piecesIn(view.board);
  /** @param {Side} side */
  const squaresOf = (side) => [...pieces.keys()].filter((square) => sideOf(must(pieces.get(square))) === side);
  const legal = (view.legal_moves ?? []).map((move) => move.split("-"));
  const chains = chainsOf(pieces, legal);
  const starts = chains
    ? squaresOf(sideOf(must(pieces.get(legal[0][0])))).filter((square) => chains.next([square]).length)
    : legal.map(([from]) => from);
  /** @type {Map<string, Map<string, string[][]>>} */
  const endings = new Map();
  const last = view.last_move ?? [];
  return {
    pieces,
    last,
    lastText: last.join(view.last_captured.length ? " × " : "–"),
    trail: true,
    stuck: chains ? "hint.most" : "hint.stuck",
    hint: (path) => chains && (path.length > 1 && path.length <= chains.length ? "hint.onward" : "hint.capture"),
    lost: (side) => Array(Math.max(0, variant.men - squaresOf(side).length)).fill(manOf(side)),
    next(path) {
      if (!path.length) return starts;
      if (chains) return chains.next(path);
      return path.length > 1 ? [] : legal.filter(([from]) => from === path[0]).map(([, to]) => to);
    },
    shortcuts(path) {
      if (!endings.has(path.join())) {
        /** @type {Map<string, string[][]>} */
        const found = chains?.endings(path) ?? new Map();
        // Picking a square of the path goes back to it, even if a chain could end there.
        for (const square of path) found.delete(square);
        endings.set(path.join(), found);
      }
      return must(endings.get(path.join()));
    },
    after(path) {
      if (path.length < 2)
        return {
          pieces,
          marks: new Map([...marked(view.last_captured, "emptied"), ...marked(chains ? starts : [], "must-capture")]),
        };
      const [moved, taken] = [new Map(pieces), chains?.taken(path) ?? []];
      for (const square of [path[0], ...(variant.takenPiecesBlock ? [] : taken)]) moved.delete(square);
      return {
        pieces: moved.set(must(path.at(-1)), must(pieces.get(path[0]))),
        marks: new Map(marked(taken, "jumped")),
      };
    },
  };
}

/** @type {Mount<DamaView, Api.DraughtsDamaMove>} */
export const mount = (root, table) =>
  playOnGrid(root, table, {
    read,
    written: (view) => view.board,
    side: sideOf,
    draw: (piece) => disc(sideOf(piece), isKing(piece)),
    name: (piece) => (isKing(piece) ? "piece.king" : "piece.man"),
    token: manOf,
    action: (path) => ({ type: "dama_move", path }),
    path: ({ path }) => path,
  });
