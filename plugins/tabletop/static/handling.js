// Taps, drags and keys on a board's places: buttons with `data-place`, whose last `.piece` is on top.

const DRAG_PX = 6;
const GLIDE_MS = 220;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const placeOf = (element) => element?.closest("[data-place]");
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
export const topPiece = (place) => [...place.querySelectorAll(".piece")].at(-1);

export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * `pick(place)` is a tap or Enter. A drag from a `.movable` place is `lift(place)`, then
 * `drop(place)` unless it ends at home or off the board. `back()` is Escape or Backspace.
 */
export function handle(board, { pick, lift, drop, back }, signal) {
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
      lift(held.place.dataset.place);
    }
    // Looked up each time, since the board may be drawn again in mid-drag.
    held.piece = topPiece(held.place);
    if (!held.piece || !held.place.matches(".movable")) return release();
    held.piece.style.removeProperty("translate");
    const [home, edge] = [centre(held.piece), board.getBoundingClientRect()];
    held.piece.classList.add("dragged");
    held.piece.style.translate = `${clamp(clientX, edge.left, edge.right) - home.x}px ${clamp(clientY, edge.top, edge.bottom) - home.y}px`;
  }

  board.addEventListener("pointerdown", ({ target, button, isPrimary, pointerId, clientX: x, clientY: y }) => {
    if (!isPrimary) return;
    release();
    dragged = false;
    if (button === 0 && placeOf(target)?.matches(".movable")) held = { place: placeOf(target), pointerId, x, y };
  });
  addEventListener("pointermove", follow, { signal });
  // Left alone, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  board.addEventListener("touchmove", (event) => dragged && event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("pointercancel", release, { signal });
  addEventListener("pointerup", ({ clientX, clientY, pointerId }) => {
    if (held?.pointerId !== pointerId) return;
    const [from, to] = [held.place, dragged && placeOf(document.elementFromPoint(clientX, clientY))];
    release();
    if (to && to !== from) drop(to.dataset.place);
  }, { signal });

  board.addEventListener("click", ({ target, detail }) => {
    // A short drag also ends in a click. One made by a key has no `detail`.
    if (placeOf(target) && !(dragged && detail)) pick(placeOf(target).dataset.place);
  });
  board.addEventListener("focusin", ({ target }) => placeOf(target) && enterAt(board, target));
  board.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" || event.key === "Backspace") back();
    else if (event.key in ARROWS && placeOf(event.target)) neighbour(board, event.target, ARROWS[event.key])?.focus();
    else return;
    event.preventDefault();
  });
}

/** The board is one stop for Tab, at this place. */
export function enterAt(board, place) {
  board.querySelector('[data-place][tabindex="0"]')?.setAttribute("tabindex", -1);
  place.tabIndex = 0;
}

function neighbour(board, place, [right, down]) {
  const here = centre(place);
  const ahead = [...board.querySelectorAll("[data-place]")].flatMap((candidate) => {
    const { x, y } = centre(candidate);
    const along = (x - here.x) * right + (y - here.y) * down;
    const aside = Math.abs((x - here.x) * down + (y - here.y) * right);
    return along > 1 && aside < along ? [{ candidate, distance: along + aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.candidate;
}

/** Slide a piece to where it now stands, through these points of the screen. */
export function glide(piece, points) {
  if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const home = centre(piece);
  const frames = [...points, home].map(({ x, y }) => ({ transform: `translate(${x - home.x}px, ${y - home.y}px)`, zIndex: 5 }));
  piece.animate(frames, { duration: GLIDE_MS * Math.sqrt(points.length), easing: "ease-out" });
}
