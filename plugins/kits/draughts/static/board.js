// The board of every dama. Each brings its own `variant.js`.

import { Chains, isKing, sideOf } from "./chains.js";
import { disc } from "./disc.js";
import { SQUARES } from "./grid.js";
import { playOnGrid } from "./grid_play.js";
import { bankClock } from "./sides.js";
import { variant } from "./variant.js";

export const clock = bankClock((view) => view.turn);

const manOf = (side) => side[0];
const marked = (squares, mark) => squares.map((square) => [square, mark]);

/** The captures that the player must choose from, or null if the listed moves are plain ones. */
function chainsOf(pieces, [listed]) {
  const chains = listed && new Chains(variant, pieces, listed.length - 1);
  return chains?.next([listed[0]]).includes(listed[1]) ? chains : null;
}

export function read(view) {
  const pieces = new Map(SQUARES.map((square, index) => [square, view.board[index]]).filter(([, piece]) => piece !== "."));
  const squaresOf = (side) => [...pieces.keys()].filter((square) => sideOf(pieces.get(square)) === side);
  const legal = (view.legal_moves ?? []).map((move) => move.split("-"));
  const chains = chainsOf(pieces, legal);
  const starts = chains ? squaresOf(sideOf(pieces.get(legal[0][0]))).filter((square) => chains.next([square]).length) : legal.map(([from]) => from);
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
        const found = chains?.endings(path) ?? new Map();
        // Picking a square of the path goes back to it, even if a chain could end there.
        for (const square of path) found.delete(square);
        endings.set(path.join(), found);
      }
      return endings.get(path.join());
    },
    after(path) {
      if (path.length < 2) return { pieces, marks: new Map([...marked(view.last_captured, "emptied"), ...marked(chains ? starts : [], "must-capture")]) };
      const [moved, taken] = [new Map(pieces), chains?.taken(path) ?? []];
      for (const square of [path[0], ...(variant.takenPiecesBlock ? [] : taken)]) moved.delete(square);
      return { pieces: moved.set(path.at(-1), pieces.get(path[0])), marks: new Map(marked(taken, "jumped")) };
    },
  };
}

export const mount = (root, table) =>
  playOnGrid(root, table, {
    read,
    written: (view) => view.board,
    side: sideOf,
    draw: (piece) => disc(sideOf(piece), isKing(piece)),
    name: (piece) => (isKing(piece) ? "piece.king" : "piece.man"),
    token: manOf,
    action: (path) => ({ type: "dama_move", path }),
  });
