// Keeping a board inside the space that the screen has for it.

// Below this a board would be too small to play on, so its area scrolls instead.
const MIN_SCALE = 0.45;

/**
 * A board that sizes itself by `--board-height` is left alone. Any other is scaled down until it fits.
 * @param {HTMLElement} area @param {HTMLElement} board @param {AbortSignal} signal
 */
export function keepFitted(area, board, signal) {
  function fit() {
    // Only a stage in a game's own lobby uses this. A table's screen lays the area out by itself.
    area.style.setProperty("--top", `${area.getBoundingClientRect().top + scrollY}px`);
    const padding = 2 * parseFloat(getComputedStyle(area).paddingTop);
    // Scaling is about the middle, so what sticks out on the right needs as much room on the left.
    const width = 2 * board.scrollWidth - board.clientWidth;
    const scale = Math.min(
      (area.clientHeight - padding + 1) / board.offsetHeight,
      (board.clientWidth + padding) / width,
    );
    board.style.scale = scale < 1 ? String(Math.max(MIN_SCALE, scale)) : "";
    area.style.overflow = scale < MIN_SCALE ? "auto" : "";
  }

  // Changing a size from inside the observer's callback would be reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(document.body);
  observer.observe(area);
  observer.observe(board);
  signal.addEventListener("abort", () => observer.disconnect());
}
