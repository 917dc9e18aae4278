// What a player began in a turn ends with that turn: the board's dialogs, and a move that is partly entered.

function split({ deadline_at, turn_started_at, ...position }) {
  return { clock: `${deadline_at} ${turn_started_at}`, position: JSON.stringify(position) };
}

/** The viewer can be on turn in both states, if others have moved quickly or the connection was down. */
function hasEnded(before, after) {
  if (!before?.myTurn) return false;
  const timeouts = ({ players, position }) => players[position]?.timeouts;
  const [earlier, later] = [split(before.view), split(after.view)];
  // A clock alone also moves after a pause, and a position alone in a turn of several actions.
  const newTurn = earlier.clock !== later.clock && earlier.position !== later.position;
  return !after.myTurn || timeouts(after) > timeouts(before) || newTurn;
}

export class TurnEnd {
  #listeners = [];
  /** Whether the last tap or key outside a dialog was on the board, so that an open dialog is the board's. */
  #usingBoard = false;

  constructor(board, signal) {
    const note = (event) => {
      const path = event.composedPath();
      if (!path.some((node) => node.localName === "dialog")) this.#usingBoard = path.includes(board);
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true, signal });
    signal.addEventListener("abort", () => this.#closeDialogs());
  }

  /** `listener()` drops a partly entered move, and returns true if there was one. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Call this before each new state is drawn. Returns whether the player lost something that they had begun. */
  check(before, after) {
    if (!hasEnded(before, after)) return false;
    return [this.#closeDialogs(), ...this.#listeners.map((listener) => listener())].some(Boolean);
  }

  #closeDialogs() {
    const open = this.#usingBoard ? [...document.querySelectorAll("dialog[open]:not(.lasting)")] : [];
    for (const box of open) box.close();
    this.#usingBoard = false;
    return open.length > 0;
  }
}
