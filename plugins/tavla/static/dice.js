import { svg } from "/web/kit.js";

// Spots on a grid of three by three, counted from the top left.
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** `spent` is "used" or "unplayable", or nothing for a die that is still to play. */
export function drawDie(t, side, value, spent) {
  return svg("svg", { class: ["die", side, spent], viewBox: "0 0 40 40", role: "img", "aria-label": t(spent ? `die.${spent}` : "die", { value }) },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    FACES[value - 1].map((spot) => svg("circle", { cx: 10.5 + (spot % 3) * 9.5, cy: 10.5 + Math.floor(spot / 3) * 9.5, r: 3.6 })),
    spent && svg("path", { d: "M3 37 37 3" }));
}
