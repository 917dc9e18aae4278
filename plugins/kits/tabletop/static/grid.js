// The 64 squares, a1 to h8. It only draws, and knows no rules.

import { h, must, svg } from "/web/kit.js";
import { animateMove, centre, labelCell, setTabStop, topPiece } from "./input.js";

/** @import { Side } from "./sides.js" */

/**
 * The letter on each square that has a piece.
 * @typedef {Map<string, string>} Pieces
 */

const FILES = "abcdefgh";

/** Rank 8 first, as in a FEN. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/**
 * The pieces of a board that is written as a letter for each square, with `.` for an empty one.
 * @param {string} letters @returns {Pieces}
 */
export const piecesIn = (letters) =>
  new Map(SQUARES.flatMap((square, index) => (letters[index] === "." ? [] : [[square, letters[index]]])));

export class Grid {
  #buttons = new Map(
    SQUARES.map((square) => [square, h("button", { type: "button", "data-cell": square, tabindex: -1 })]),
  );
  /** @type {Map<string, string>} */
  #drawn = new Map();
  #trail = svg("polyline");
  /** @type {string[]} */
  #order = [];
  /** @type {Side | undefined} */
  #near;

  /** @param {string} label @param {(piece: string) => Node} drawPiece */
  constructor(label, drawPiece) {
    this.drawPiece = drawPiece;
    this.element = h("div", { class: "squares", role: "group", "aria-label": label });
  }

  /** @param {Side} near */
  face(near) {
    if (near === this.#near) return;
    this.#near = near;
    this.#order = near === "white" ? SQUARES : [...SQUARES].reverse();
    const buttons = this.#order.map((square) => must(this.#buttons.get(square)));
    buttons.forEach((button, index) => {
      const [file, rank] = this.#order[index];
      button.dataset.file = index >= 56 ? file : "";
      button.dataset.rank = index % 8 ? "" : rank;
      button.dataset.shade = (index + (index >> 3)) % 2 ? "dark" : "light";
    });
    this.element.replaceChildren(
      ...buttons,
      svg("svg", { class: "trail", viewBox: "0 0 8 8", "aria-hidden": true }, this.#trail),
    );
    setTabStop(this.element, buttons[52]);
  }

  /**
   * `describe(square)` is `{piece, marks, label}`. A line is drawn along the squares of `trail`.
   * @param {(square: string) => {piece?: string, marks: string[], label: string}} describe @param {string[]} trail
   * @param {boolean} playing
   */
  show(describe, trail, playing) {
    for (const [square, button] of this.#buttons) {
      const { piece, marks, label } = describe(square);
      labelCell(button, marks, label, playing);
      if (this.#drawn.get(square) !== (piece ?? "")) button.replaceChildren(h("i"), piece ? this.drawPiece(piece) : "");
      this.#drawn.set(square, piece ?? "");
    }
    const points = trail
      .map((square) => this.#order.indexOf(square))
      .map((index) => `${(index % 8) + 0.5},${(index >> 3) + 0.5}`);
    this.#trail.setAttribute("points", points.join(" "));
  }

  /**
   * Where a square is on the screen.
   * @param {string} square
   */
  spot(square) {
    return centre(must(this.#buttons.get(square)));
  }

  /**
   * Slide the piece that stands at the end of this path along it.
   * @param {string[]} path
   */
  animateMove(path) {
    const buttons = path.map((square) => must(this.#buttons.get(square)));
    animateMove(topPiece(must(buttons.pop())), buttons.map(centre));
  }
}
