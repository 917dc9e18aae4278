// White and black: who sits where, and the layout that puts a board between them.

import { h } from "/web/kit.js";

/** @import { BoardState, Child, Reading, Table } from "/web/kit.js" */

/** @typedef {"white" | "black"} Side */

/**
 * A view that says which position plays white.
 * @typedef {{white: number}} Sided
 */

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "white" ? "black" : "white");
/** @param {Sided} view @param {number | null | undefined} position @returns {Side} */
export const sideAt = (view, position) => (position === view.white ? "white" : "black");
/** @param {Sided} view @param {Side} side */
export const positionOf = (view, side) => (side === "white" ? view.white : 4 - view.white);

/**
 * The viewer's side. A spectator gets white's.
 * @param {BoardState<Sided>} state
 */
export const nearSide = ({ view, position }) => sideAt(view, position ?? view.white);

/**
 * A board's `clock` export, for a game with one clock a side.
 * @template {Sided & {clocks_ms: Record<Side, number>, turn_started_at: string | null}} View
 * @param {(view: View) => number | null} turn @returns {(view: View, position: number) => Reading}
 */
export const bankClock = (turn) => (view, position) => {
  const left = view.clocks_ms[sideAt(view, position)];
  return view.turn_started_at && turn(view) === position
    ? { until: Date.parse(view.turn_started_at) + left }
    : { left };
};

/**
 * Lay out a board between two plates. Returns `drawPlates(state, details)`, where `details(side)` goes on that side's plate.
 * @param {HTMLElement} root @param {Pick<Table, "plate">} table @param {string} kind @param {HTMLElement} board
 * @param {...Child} beside @returns {(state: BoardState<Sided>, details: (side: Side) => Child) => void}
 */
export function layOutBoard(root, table, kind, board, ...beside) {
  const [far, near] = [h("div", { class: "seat-far" }), h("div", { class: "seat-near" })];
  root.append(h("div", { class: ["tabletop", kind] }, far, board, beside, near));
  return (state, details) => {
    for (const [seat, side] of /** @type {const} */ ([
      [near, nearSide(state)],
      [far, other(nearSide(state))],
    ])) {
      const plate = table.plate(positionOf(state.view, side), details(side));
      if (plate.parentNode !== seat) seat.replaceChildren(plate);
    }
  };
}

/**
 * Set a live region's text only when it differs, or a screen reader would say it again.
 * @param {HTMLElement} element @param {string} text
 */
export function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
