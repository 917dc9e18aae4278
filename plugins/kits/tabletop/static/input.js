// Taps, drags and keys on a board's cells: buttons with `data-cell`, whose last `.piece` is on top.

const DRAG_PX = 6;
const MOVE_MS = 220;

const cellOf = (element) => element?.closest("[data-cell]");
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
export const topPiece = (cell) => [...cell.querySelectorAll(".piece")].at(-1);

export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * `pick(cell)` is a tap or Enter. A drag from a `.movable` cell is `dragStart(cell)`, then
 * `drop(cell)` unless it ends where it began or off the board. `back()` is Escape or Backspace.
 */
export function listenForMoves(board, { pick, dragStart, drop, back }, signal) {
  let held = null;
  let dragged = false;

  function release() {
    held?.piece?.classList.remove("dragged");
    held?.piece?.style.removeProperty("translate");
    held = null;
  }

  function follow({ clientX, clientY, pointerId }) {
    if (held?.pointerId !== pointerId) return;
    if (!dragged) {
      if (Math.hypot(clientX - held.x, clientY - held.y) < DRAG_PX) return;
      dragged = true;
      dragStart(held.cell.dataset.cell);
    }
    // Looked up each time, since the board may be drawn again in mid-drag.
    held.piece = topPiece(held.cell);
    if (!held.piece || !held.cell.matches(".movable")) return release();
    held.piece.style.removeProperty("translate");
    const [home, edge] = [centre(held.piece), board.getBoundingClientRect()];
    held.piece.classList.add("dragged");
    held.piece.style.translate = `${clamp(clientX, edge.left, edge.right) - home.x}px ${clamp(clientY, edge.top, edge.bottom) - home.y}px`;
  }

  board.addEventListener("pointerdown", ({ target, button, isPrimary, pointerId, clientX: x, clientY: y }) => {
    if (!isPrimary) return;
    release();
    dragged = false;
    if (button === 0 && cellOf(target)?.matches(".movable")) held = { cell: cellOf(target), pointerId, x, y };
  });
  addEventListener("pointermove", follow, { signal });
  // Otherwise Chromium treats a quick drag as a fling, and uses the next tap to stop it.
  board.addEventListener("touchmove", (event) => dragged && event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("pointercancel", release, { signal });
  addEventListener("pointerup", ({ clientX, clientY, pointerId }) => {
    if (held?.pointerId !== pointerId) return;
    const [from, to] = [held.cell, dragged && cellOf(document.elementFromPoint(clientX, clientY))];
    release();
    if (to && to !== from) drop(to.dataset.cell);
  }, { signal });

  board.addEventListener("click", ({ target, detail }) => {
    // A short drag also ends in a click. One made by a key has no `detail`.
    if (cellOf(target) && !(dragged && detail)) pick(cellOf(target).dataset.cell);
  });
  board.addEventListener("focusin", ({ target }) => cellOf(target) && setTabStop(board, target));
  board.addEventListener("keydown", (event) => {
    if (!["Escape", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    back();
  });
}

/** The board is one stop for Tab, at this cell. The page's arrow keys go on from there. */
export function setTabStop(board, cell) {
  board.querySelector('[data-cell][tabindex="0"]')?.setAttribute("tabindex", -1);
  cell.tabIndex = 0;
}

/** `marks` become the cell's classes. */
export function labelCell(cell, marks, label, playing) {
  cell.className = marks.join(" ");
  cell.setAttribute("aria-label", label);
  cell.setAttribute("aria-disabled", !playing);
  if (marks.includes("chosen")) cell.setAttribute("aria-pressed", true);
  else cell.removeAttribute("aria-pressed");
}

/** Slide a piece to where it now stands, through these points of the screen. */
export function animateMove(piece, points) {
  if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const home = centre(piece);
  const frames = [...points, home].map(({ x, y }) => ({ transform: `translate(${x - home.x}px, ${y - home.y}px)`, zIndex: 5 }));
  piece.animate(frames, { duration: MOVE_MS * Math.sqrt(points.length), easing: "ease-out" });
}
