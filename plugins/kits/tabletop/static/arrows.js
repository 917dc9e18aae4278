// Arrows over a board, for a move that is suggested.

import { redraw, svg } from "/web/kit.js";

/** @import { Point } from "./input.js" */

/**
 * Returns `show(paths)`. `paths()` gives each arrow's points on the screen, and is asked again when the board is resized.
 * @param {HTMLElement} board @param {number} across How many arrows would fill the board's width.
 * @param {AbortSignal} signal @returns {(paths: () => Point[][]) => void}
 */
export function arrowsOver(board, across, signal) {
  const layer = svg("svg", { class: "arrows", "aria-hidden": true });
  /** @type {() => Point[][]} */
  let latest = () => [];

  function draw() {
    const paths = latest();
    if (!paths.length) return layer.remove();
    board.append(layer);
    const { x, y, width, height } = layer.getBoundingClientRect();
    layer.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    redraw(
      layer,
      paths.map((path) => arrow(path, width / across)),
    );
  }

  const resizes = new ResizeObserver(draw);
  resizes.observe(board);
  signal.addEventListener("abort", () => resizes.disconnect());
  return (paths) => {
    latest = paths;
    draw();
  };
}

/** @param {Point[]} path @param {number} width */
function arrow(path, width) {
  const [from, to] = path.slice(-2);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const head = 2.4 * width;
  const neck = { x: to.x - head * Math.cos(angle), y: to.y - head * Math.sin(angle) };
  return svg(
    "g",
    {},
    svg("polyline", {
      points: [...path.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" "),
      "stroke-width": width,
    }),
    svg("polygon", {
      points: `0,${-0.6 * head} ${head},0 0,${0.6 * head}`,
      transform: `translate(${neck.x} ${neck.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}
