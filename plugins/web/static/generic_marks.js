// Which mark on the generic board's grid belongs to which player.

/**
 * Returns `marksOf(state, cells)`, which gives the marks by position. `cells` has null for an empty cell.
 *
 * A view can declare them in `marks`. Otherwise they are learned from turns that fill exactly one cell,
 * until that shows that the game's marks do not belong to its players.
 */
export function markTracker(store) {
  let before = null;
  return ({ view, turn }, cells) => {
    if (declaresMarks(view)) return view.marks;
    const changed = [...cells.keys()].filter((index) => cells[index] !== before?.cells[index]);
    if (before?.turn.length === 1 && changed.length === 1 && before.cells[changed[0]] === null)
      store.set("marks", learn(store.get("marks") ?? {}, before.turn[0], cells[changed[0]]));
    before = { turn, cells };
    return store.get("marks") || {};
  };
}

export const declaresMarks = ({ marks }) =>
  marks?.constructor === Object &&
  Object.entries(marks).every(([position, mark]) => /^\d+$/.test(position) && typeof mark === "string");

/** False, for good, once a player has used two marks or two players have used one. */
function learn(marks, position, mark) {
  if (!marks) return false;
  const agrees = ([owner, owned]) => (Number(owner) === position) === (owned === mark);
  return Object.entries(marks).every(agrees) && { ...marks, [position]: mark };
}
