// What a player began in a turn ends with that turn: the board's dialogs, and a move that is partly entered.

import { ownPlayer } from "./verdicts.js";

/** @import { AnyView, BoardState } from "/web/kit.js" */

/** @param {AnyView} view */
function split({ deadline_at, turn_started_at, ...position }) {
  return { clock: `${deadline_at} ${turn_started_at}`, position: JSON.stringify(position) };
}

/**
 * The viewer can be on turn in both states, if others have moved quickly or the connection was down.
 * @param {BoardState | undefined} before @param {BoardState} after
 */
function hasEnded(before, after) {
  if (!before?.myTurn) return false;
  /** @param {BoardState} state */
  const timeouts = (state) => ownPlayer(state)?.timeouts ?? 0;
  const [earlier, later] = [split(before.view), split(after.view)];
  // A clock alone also moves after a pause, and a position alone in a turn of several actions.
  const newTurn = earlier.clock !== later.clock && earlier.position !== later.position;
  return !after.myTurn || timeouts(after) > timeouts(before) || newTurn;
}

export class TurnEnd {
  /** @type {(() => unknown)[]} */
  #listeners = [];
  /** Whether the last tap or key outside a dialog was on the board, so that an open dialog is the board's. */
  #usingBoard = false;

  /** @param {HTMLElement} board @param {AbortSignal} signal */
  constructor(board, signal) {
    /** @param {Event} event */
    const note = (event) => {
      const path = event.composedPath();
      if (!path.some((node) => node instanceof HTMLDialogElement)) this.#usingBoard = path.includes(board);
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true, signal });
    signal.addEventListener("abort", () => this.#closeDialogs());
  }

  /**
   * `listener()` drops a partly entered move, and returns true if there was one.
   * @param {() => unknown} listener
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Call this before each new state is drawn. Returns whether the player lost something that they had begun.
   * @param {BoardState | undefined} before @param {BoardState} after
   */
  check(before, after) {
    if (!hasEnded(before, after)) return false;
    return [this.#closeDialogs(), ...this.#listeners.map((listener) => listener())].some(Boolean);
  }

  #closeDialogs() {
    const open = this.#usingBoard
      ? [...document.querySelectorAll("dialog")].filter((box) => box.matches("[open]:not(.lasting)"))
      : [];
    for (const box of open) box.close();
    this.#usingBoard = false;
    return open.length > 0;
  }
}
