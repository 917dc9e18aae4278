// Taps, drags and keys on a board's cells: buttons with `data-cell`, whose last `.piece` is on top.

import { must } from "/web/kit.js";

/** @typedef {{x: number, y: number}} Point */

const DRAG_PX = 6;
const DRAGGABLE = ".movable, .plannable";
const MOVE_MS = 220;

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const cellOf = (target) => (target instanceof Element ? target.closest("[data-cell]") : null);
/** @param {HTMLElement} cell */
const nameOf = (cell) => must(cell.dataset.cell);
/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
/** @param {HTMLElement} cell */
export const topPiece = (cell) =>
  [.../** @type {NodeListOf<SVGElement | HTMLElement>} */ (cell.querySelectorAll(".piece"))].at(-1);

/** @param {Element} element */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * `pick(cell)` is a tap or Enter. A drag from a `.movable` or `.plannable` cell is `dragStart(cell)`, then
 * `drop(cell)` unless it ends where it began or off the board. `back()` is Escape or Backspace.
 * @param {HTMLElement} board
 * @param {Record<"pick" | "dragStart" | "drop", (cell: string) => unknown> & {back: () => unknown}} values
 * @param {AbortSignal} signal
 */
export function listenForMoves(board, { pick, dragStart, drop, back }, signal) {
  /** @type {Point & {cell: HTMLElement, pointerId: number, piece?: SVGElement | HTMLElement} | null} */
  let held = null;
  let dragged = false;

  function release() {
    held?.piece?.classList.remove("dragged");
    held?.piece?.style.removeProperty("translate");
    held = null;
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY, pointerId }) {
    if (held?.pointerId !== pointerId) return;
    if (!dragged) {
      if (Math.hypot(clientX - held.x, clientY - held.y) < DRAG_PX) return;
      dragged = true;
      dragStart(nameOf(held.cell));
    }
    // Looked up each time, since the board may be drawn again in mid-drag.
    held.piece = topPiece(held.cell);
    if (!held.piece || !held.cell.matches(DRAGGABLE)) return release();
    held.piece.style.removeProperty("translate");
    const [home, edge] = [centre(held.piece), board.getBoundingClientRect()];
    held.piece.classList.add("dragged");
    const [x, y] = [clamp(clientX, edge.left, edge.right) - home.x, clamp(clientY, edge.top, edge.bottom) - home.y];
    const scale = edge.width / board.offsetWidth;
    held.piece.style.translate = `${x / scale}px ${y / scale}px`;
  }

  board.addEventListener("pointerdown", ({ target, button, isPrimary, pointerId, clientX: x, clientY: y }) => {
    if (!isPrimary) return;
    release();
    dragged = false;
    const cell = cellOf(target);
    if (button === 0 && cell?.matches(DRAGGABLE)) held = { cell, pointerId, x, y };
  });
  addEventListener("pointermove", follow, { signal });
  // Otherwise Chromium treats a quick drag as a fling, and uses the next tap to stop it.
  board.addEventListener("touchmove", (event) => dragged && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointercancel", release, { signal });
  addEventListener(
    "pointerup",
    ({ clientX, clientY, pointerId }) => {
      if (held?.pointerId !== pointerId) return;
      const [from, to] = [held.cell, dragged && cellOf(document.elementFromPoint(clientX, clientY))];
      release();
      if (to && to !== from) drop(nameOf(to));
    },
    { signal },
  );

  board.addEventListener("click", ({ target, detail }) => {
    const cell = cellOf(target);
    // A short drag also ends in a click. One made by a key has no `detail`.
    if (cell && !(dragged && detail)) pick(nameOf(cell));
  });
  board.addEventListener("focusin", ({ target }) => {
    const cell = cellOf(target);
    if (cell) setTabStop(board, cell);
  });
  board.addEventListener("keydown", (event) => {
    if (!["Escape", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    back();
  });
}

/**
 * The board is one stop for Tab, at this cell. The page's arrow keys go on from there.
 * @param {HTMLElement} board @param {HTMLElement} cell
 */
export function setTabStop(board, cell) {
  board.querySelector('[data-cell][tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
}

/**
 * `marks` become the cell's classes.
 * @param {HTMLElement} cell @param {string[]} marks @param {string} label @param {boolean} playing
 */
export function labelCell(cell, marks, label, playing) {
  cell.className = marks.join(" ");
  cell.setAttribute("aria-label", label);
  cell.setAttribute("aria-disabled", String(!playing));
  if (marks.includes("chosen")) cell.setAttribute("aria-pressed", "true");
  else cell.removeAttribute("aria-pressed");
}

/**
 * Slide a piece to where it now stands, through these points of the screen.
 * @param {Element | undefined} piece @param {Point[]} points
 */
export function animateMove(piece, points) {
  if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const home = centre(piece);
  const frames = [...points, home].map(({ x, y }) => ({
    transform: `translate(${x - home.x}px, ${y - home.y}px)`,
    zIndex: 5,
  }));
  piece.animate(frames, { duration: MOVE_MS * Math.sqrt(points.length), easing: "ease-out" });
}
