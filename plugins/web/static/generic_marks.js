// Which mark on the generic board's grid belongs to which player.

import { must } from "./must.js";

/** @import { AnyView, BoardState, Store } from "/web/kit.js" */

/** @typedef {Record<string, string>} Marks */
/** @typedef {{marks: Marks | false}} StoredMarks */

/**
 * Returns `marksOf(state, cells)`, which gives the marks by position. `cells` has null for an empty cell.
 *
 * A view can declare them in `marks`. Otherwise they are learned from turns that fill exactly one cell,
 * until that shows that the game's marks do not belong to its players.
 * @param {Store<StoredMarks>} store @returns {(state: BoardState, cells: (string | null)[]) => Marks}
 */
export function markTracker(store) {
  /** @type {{turn: number[], cells: (string | null)[]} | null} */
  let before = null;
  return ({ view, turn }, cells) => {
    if (declaresMarks(view)) return view.marks;
    const changed = [...cells.keys()].filter((index) => cells[index] !== before?.cells[index]);
    if (before?.turn.length === 1 && changed.length === 1 && before.cells[changed[0]] === null)
      store.set("marks", learn(store.get("marks") ?? {}, before.turn[0], must(cells[changed[0]])));
    before = { turn, cells };
    return store.get("marks") || {};
  };
}

/** @param {AnyView} view @returns {view is AnyView & {marks: Marks}} */
export const declaresMarks = (view) =>
  view.marks?.constructor === Object &&
  Object.entries(view.marks).every(([position, mark]) => /^\d+$/.test(position) && typeof mark === "string");

/**
 * False, for good, once a player has used two marks or two players have used one.
 * @param {Marks | false} marks @param {number} position @param {string} mark
 */
function learn(marks, position, mark) {
  if (!marks) return false;
  /** @param {[string, string]} parts */
  const agrees = ([owner, owned]) => (Number(owner) === position) === (owned === mark);
  return Object.entries(marks).every(agrees) && { ...marks, [position]: mark };
}
