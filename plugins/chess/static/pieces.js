import { svg } from "/web/kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
/** @param {number} y @param {number} half */
const band = (y, half) => `M${50 - half} ${y}h${2 * half}a3.5 3.5 0 0 1 0 7h${-2 * half}a3.5 3.5 0 0 1 0-7Z`;
/** @param {number} half */
const foot = (half) => `M${50 - half} 89v-4q0-8 9-8h${2 * half - 18}q9 0 9 8v4Z`;

// Each is its solid parts from back to front, then the lines carved into them.
/** @type {Record<string, [string[], string]>} */
const SHAPES = {
  p: [["M42 51C42 63 38 71 32 78H68C62 71 58 63 58 51Z", ball(50, 34, 12), band(45, 11), foot(24)], ""],
  r: [
    ["M36 39H64L67 71H33Z", "M27 16H38V24H45V16H55V24H62V16H73V33L65 41H35L27 33Z", band(70, 19), foot(28)],
    "M35 33H65",
  ],
  b: [
    [
      "M42 62C42 69 38 74 32 78H68C62 74 58 69 58 62Z",
      "M50 18C61 26 68 35 68 45 68 51 65 55 60 59H40C35 55 32 51 32 45 32 35 39 26 50 18Z",
      ball(50, 14, 5),
      band(58, 13),
      foot(27),
    ],
    "M57 32 48 45",
  ],
  n: [
    [
      "M31 78C31 64 44 60 48 47 44 50 40 51 36 52 33 54 31 59 26 59 21 59 14 54 15 48 17 43 24 37 27 30 29 25 33 22 37 20L37 10 46 17 52 10 55 19C73 24 79 46 73 78Z",
      foot(28),
    ],
    `${ball(36, 32, 1.3)}M22 49l1-1M57 28C66 36 69 52 66 70`,
  ],
  q: [
    [
      "M32 71 17 31 35 50 33 21 45 46 50 16 55 46 67 21 65 50 83 31 68 71Z",
      ball(16, 28, 5),
      ball(32, 18, 5),
      ball(50, 13, 5),
      ball(68, 18, 5),
      ball(84, 28, 5),
      band(70, 19),
      foot(28),
    ],
    "M36 63Q50 58 64 63",
  ],
  k: [
    [
      "M47 6H53V12H59V18H53V28H47V18H41V12H47Z",
      "M50 42C57 30 79 30 82 44 84 55 72 61 68 71H32C28 61 16 55 18 44 21 30 43 30 50 42Z",
      "M50 26C60 26 61 36 57 44L50 58 43 44C39 36 40 26 50 26Z",
      band(70, 19),
      foot(28),
    ],
    "M36 65Q50 61 64 65",
  ],
};

/** @param {string} letter */
export const sideOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/**
 * The piece for a letter of a FEN.
 * @param {string} letter
 */
export function drawPiece(letter) {
  const [parts, carving] = SHAPES[letter.toLowerCase()];
  return svg(
    "svg",
    { class: ["piece", "chessman", sideOf(letter)], viewBox: "0 0 100 100", "aria-hidden": true },
    svg("ellipse", { cx: 50, cy: 89, rx: 32, ry: 5 }),
    parts.map((d) => svg("path", { d })),
    svg("path", { class: "carving", d: carving }),
  );
}
