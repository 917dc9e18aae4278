// Keeping a board inside the space that the screen has for it.

import { must } from "./must.js";

// Below this a board would be too small to play on, so its area scrolls instead.
const MIN_SCALE = 0.45;
// What the smallest phone leaves for a board. No board is laid out in less: its area is drawn smaller instead.
const LEAST = { upright: { width: 304, height: 430 }, sideways: { width: 550, height: 262 } };

/**
 * A board that sizes itself by `--board-height` is left alone. Any other is scaled down until it fits.
 * @param {HTMLElement} felt @param {HTMLElement} board @param {AbortSignal} signal
 */
export function keepFitted(felt, board, signal) {
  const area = must(board.parentElement);

  function fit() {
    // Only a stage in a game's own lobby uses this. A table's screen lays the felt out by itself.
    felt.style.setProperty("--top", `${felt.getBoundingClientRect().top + scrollY}px`);
    const padding = 2 * parseFloat(getComputedStyle(felt).paddingTop);
    const [width, height] = [felt.clientWidth - padding, felt.clientHeight - padding];
    const least = width / height >= 5 / 4 ? LEAST.sideways : LEAST.upright;
    const shrink = Math.min(width / least.width, height / least.height);
    area.style.setProperty("--shrink", shrink > 0 && shrink < 1 ? String(shrink) : "");
    // Scaling is about the middle, so what sticks out on the right needs as much room on the left.
    const needed = 2 * board.scrollWidth - board.clientWidth;
    const scale = Math.min((area.clientHeight + 1) / board.offsetHeight, (board.clientWidth + padding) / needed);
    board.style.scale = scale < 1 ? String(Math.max(MIN_SCALE, scale)) : "";
    area.style.overflow = scale < MIN_SCALE ? "auto" : "";
  }

  // Changing a size from inside the observer's callback would be reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const each of [document.body, felt, board]) observer.observe(each);
  signal.addEventListener("abort", () => observer.disconnect());
}
