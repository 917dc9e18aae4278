import { must } from "/web/kit.js";
import { askWhich } from "./ask.js";
import { piecesIn, SQUARES } from "./grid.js";
import { playOnGrid } from "./grid_play.js";
import { drawPiece, sideOf } from "./pieces.js";
import { bankClock, positionOf } from "./sides.js";
import { promotionsIn, takenFrom } from "./taken.js";

/** @import { Api, Mount, Translate } from "/web/kit.js" */
/** @import { GridPosition } from "./grid_play.js" */
/** @import { Pieces } from "./grid.js" */
/** @import { Side } from "./sides.js" */

const PAWNS = 16;
const PROMOTIONS = /** @type {const} */ (["q", "r", "b", "n"]);
// The file of each rook, and the file that the king castles to.
const CASTLING_FILES = { a: "c", h: "g" };

/** @param {Api.ChessView} view */
const mover = (view) => (view.fen.split(" ")[1] === "w" ? "white" : "black");
/** @param {Side} side @param {string} kind */
const letterOf = (side, kind) => (side === "white" ? kind.toUpperCase() : kind);
/** @param {string} uci */
const pathOf = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

/** @param {Api.ChessView} view */
export const turn = (view) => positionOf(view, mover(view));
export const clock = bankClock(turn);

/** @param {string} fen */
function piecesOf(fen) {
  const letters = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (count) => ".".repeat(Number(count)));
  return piecesIn(letters);
}

/** @param {Pieces} pieces @param {Side} side @param {Api.Event[]} events */
function lost(pieces, side, events) {
  const standing = [...pieces.values()]
    .filter((letter) => sideOf(letter) === side)
    .map((letter) => letter.toLowerCase());
  return takenFrom(standing, promotionsIn(events, side === "white" ? "8" : "1")).map((kind) => letterOf(side, kind));
}

/** @param {Api.ChessView} view @returns {GridPosition & {legal: string[]}} */
function read(view) {
  const pieces = piecesOf(view.fen);
  const legal = view.legal_moves ?? [];
  const last = view.last_move ? pathOf(view.last_move) : [];
  const king = SQUARES.find((square) => pieces.get(square) === letterOf(mover(view), "k"));
  return {
    pieces,
    legal,
    last,
    lastText: last.join("–"),
    stuck: view.in_check ? "hint.in_check" : "hint.stuck",
    hint: () => (view.in_check ? "hint.check" : null),
    lost: (side, events) => lost(pieces, side, events),
    needsEvents: [...pieces.values()].filter((letter) => letter.toLowerCase() === "p").length < PAWNS,
    next: (path) =>
      legal.filter((uci) => uci.startsWith(path.join(""))).flatMap((uci) => pathOf(uci)[path.length] ?? []),
    shortcuts: (path) => castlings(pieces, legal, path),
    after([from, to]) {
      if (!to) return { pieces, marks: new Map(view.in_check && king ? [[king, "checked"]] : []) };
      const moved = new Map(pieces).set(to, must(pieces.get(from)));
      moved.delete(from);
      return { pieces: moved, marks: new Map() };
    },
  };
}

/**
 * A king that is put on its own rook castles on that side.
 * @param {Pieces} pieces @param {string[]} legal @param {string[]} parts @returns {Map<string, string[][]>}
 */
function castlings(pieces, legal, [from]) {
  if (must(pieces.get(from)).toLowerCase() !== "k" || from[0] !== "e") return new Map();
  const rank = from[1];
  const allowed = Object.entries(CASTLING_FILES).filter(([, king]) => legal.includes(from + king + rank));
  return new Map(allowed.map(([rook, king]) => [rook + rank, [[from, king + rank]]]));
}

/**
 * Resolves to the chosen letter, or to null if the dialog is closed.
 * @param {Translate} t @param {Side} side
 */
async function askPromotion(t, side) {
  const options = PROMOTIONS.map((kind) => [drawPiece(letterOf(side, kind)), t(`piece.${kind}`)]);
  const index = await askWhich(t("promote"), options);
  return index === null ? null : PROMOTIONS[index];
}

/** @type {Mount<Api.ChessView, Api.ChessMove>} */
export const mount = (root, table) =>
  playOnGrid(root, table, {
    read,
    written: (view) => view.fen,
    side: sideOf,
    draw: drawPiece,
    name: (letter) => `piece.${letter.toLowerCase()}`,
    token: (side) => letterOf(side, "k"),
    async action([from, to], { legal, pieces }) {
      if (legal.includes(from + to)) return { type: "move", from, to };
      const promotion = await askPromotion(table.t, sideOf(must(pieces.get(from))));
      return promotion ? { type: "move", from, to, promotion } : null;
    },
    path: ({ from, to }) => [from, to],
  });
