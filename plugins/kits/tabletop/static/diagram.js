// A small piece of a board, for a rules page.

import { svg } from "/web/kit.js";

/** @import { Child } from "/web/kit.js" */

/** @typedef {keyof typeof SHADES} Shading */

const SQUARE = 100;
const SHADES = { chequered: ["#f0dcb2", "#b98651"], plain: ["#dfb981", "#d6ab6f"] };

/**
 * Each row has a letter a square: a piece for `drawPiece`, `*` where a piece can go, or `.` for nothing.
 * @param {string[]} rows @param {(letter: string) => Child} drawPiece @param {Shading} [shading]
 */
export function diagram(rows, drawPiece, shading = "chequered") {
  /** @param {string} letter @param {number} column @param {number} row */
  const square = (letter, column, row) => {
    const box = { x: column * SQUARE, y: row * SQUARE, width: SQUARE, height: SQUARE };
    const dark = (rows.length - row + column) % 2;
    return [
      svg("rect", { ...box, fill: SHADES[shading][dark], stroke: "#74451f80", "stroke-width": 2 }),
      letter === "*" && svg("circle", { cx: box.x + SQUARE / 2, cy: box.y + SQUARE / 2, r: 16, fill: "#17503a" }),
      !".*".includes(letter) &&
        svg("svg", { x: box.x + 6, y: box.y + 6, width: SQUARE - 12, height: SQUARE - 12 }, drawPiece(letter)),
    ];
  };
  const [width, height] = [rows[0].length, rows.length];
  return svg(
    "svg",
    { viewBox: `0 0 ${width * SQUARE} ${height * SQUARE}`, width: width * 25, height: height * 25 },
    rows.map((row, y) => [...row].map((letter, x) => square(letter, x, y))),
  );
}
