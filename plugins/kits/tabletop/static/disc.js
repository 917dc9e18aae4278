import { svg } from "/web/kit.js";

/** @import { Side } from "./sides.js" */

const CROWN = "M32 61 27 37 40 47 50 30 60 47 73 37 68 61ZM33 67H67";

/**
 * A turned wooden checker.
 * @param {Side} side @param {boolean} [crowned]
 */
export function disc(side, crowned = false) {
  /** @param {string} part @param {number} r @param {number} [cy] */
  const circle = (part, r, cy = 48) => svg("circle", { class: part, cx: 50, cy, r });
  return svg(
    "svg",
    { class: ["piece", "disc", side], viewBox: "0 0 100 100", "aria-hidden": true },
    circle("rim", 46, 52.5),
    circle("body", 46),
    circle("groove", 35),
    crowned ? svg("path", { class: "crown", d: CROWN }) : [circle("hollow", 24), circle("groove", 24)],
  );
}
