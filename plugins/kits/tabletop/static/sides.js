// White and black: who sits where, and the layout that puts a board between them.

import { h } from "/web/kit.js";

export const other = (side) => (side === "white" ? "black" : "white");
export const sideAt = (view, position) => (position === view.white ? "white" : "black");
export const positionOf = (view, side) => (side === "white" ? view.white : 4 - view.white);

/** The viewer's side. A spectator gets white's. */
export const nearSide = ({ view, position }) => sideAt(view, position ?? view.white);

/** A board's `clock` export, for a game with one clock a side. */
export const bankClock = (turn) => (view, position) => {
  const left = view.clocks_ms[sideAt(view, position)];
  return view.turn_started_at && turn(view) === position ? { until: Date.parse(view.turn_started_at) + left } : { left };
};

/** Lay out a board between two plates. Returns `drawPlates(state, details)`, where `details(side)` goes on that side's plate. */
export function layOutBoard(root, table, kind, board, ...beside) {
  const [far, near] = [h("div", { class: "seat-far" }), h("div", { class: "seat-near" })];
  root.append(h("div", { class: ["tabletop", kind] }, far, board, beside, near));
  return (state, details) => {
    for (const [seat, side] of [[near, nearSide(state)], [far, other(nearSide(state))]]) {
      const plate = table.plate(positionOf(state.view, side), details(side));
      if (plate.parentNode !== seat) seat.replaceChildren(plate);
    }
  };
}

/** Set a live region's text only when it differs, or a screen reader would say it again. */
export function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
