// Taps, drags and keys on a board's cells: buttons with `data-cell`, whose last `.piece` is on top.

const DRAG_PX = 6;
const MOVE_MS = 220;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const cellOf = (element) => element?.closest("[data-cell]");
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
export const topPiece = (cell) => [...cell.querySelectorAll(".piece")].at(-1);

export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * `pick(cell)` is a tap or Enter. A drag from a `.movable` cell is `dragStart(cell)`, then
 * `drop(cell)` unless it ends at home or off the board. `back()` is Escape or Backspace.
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
  // Left alone, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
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
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" || event.key === "Backspace") back();
    else if (event.key in ARROWS && cellOf(event.target)) neighbour(board, event.target, ARROWS[event.key])?.focus();
    else return;
    event.preventDefault();
  });
}

/** The board is one stop for Tab, at this cell. */
export function setTabStop(board, cell) {
  board.querySelector('[data-cell][tabindex="0"]')?.setAttribute("tabindex", -1);
  cell.tabIndex = 0;
}

function neighbour(board, cell, [right, down]) {
  const here = centre(cell);
  const ahead = [...board.querySelectorAll("[data-cell]")].flatMap((candidate) => {
    const { x, y } = centre(candidate);
    const along = (x - here.x) * right + (y - here.y) * down;
    const aside = Math.abs((x - here.x) * down + (y - here.y) * right);
    return along > 1 && aside < along ? [{ candidate, distance: along + aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.candidate;
}

/** Slide a piece to where it now stands, through these points of the screen. */
export function animateMove(piece, points) {
  if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const home = centre(piece);
  const frames = [...points, home].map(({ x, y }) => ({ transform: `translate(${x - home.x}px, ${y - home.y}px)`, zIndex: 5 }));
  piece.animate(frames, { duration: MOVE_MS * Math.sqrt(points.length), easing: "ease-out" });
}
