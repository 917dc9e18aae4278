// The tavla board: 24 points, the bars and the trays. Points are numbered for the near side, whose home
// is at the bottom right. The cells are "1" to "24", "bar" and "off", and "far-bar" and "far-off".

import { h } from "/web/kit.js";
import { disc } from "./disc.js";
import { animateMove, centre, labelCell, setTabStop, topPiece } from "./input.js";
import { other } from "./sides.js";
import { BAR, OFF } from "./steps.js";

const MAX_DRAWN = { point: 5, bar: 3, off: 15 };

const run = (first, step) => Array.from({ length: 6 }, (_, index) => String(first + index * step));
const ROWS = {
  upper: [...run(13, 1), "far-bar", ...run(19, 1), "far-off"],
  lower: [...run(12, -1), "bar", ...run(6, -1), "off"],
};
const kindOf = (cell) => cell.match(/bar|off/)?.[0] ?? "point";

export const distanceAt = (cell) => ({ bar: BAR, off: OFF })[cell] ?? Number(cell);

export class Points {
  #buttons = new Map();
  #drawn = new Map();
  near = "white";

  constructor(t, middle) {
    this.t = t;
    const button = (cell) => {
      const number = kindOf(cell) === "point" ? cell : null;
      this.#buttons.set(cell, h("button", { type: "button", tabindex: -1, "data-cell": cell, "data-kind": kindOf(cell), "data-number": number, "data-shade": number && (number % 2 ? "dark" : "light") }));
      return this.#buttons.get(cell);
    };
    const rows = Object.entries(ROWS).map(([row, cells]) => h("div", { class: `points ${row}` }, cells.map(button)));
    this.element = h("div", { class: "tavla-board", role: "group", "aria-label": t("board") }, h("div", { class: "half" }), h("div", { class: "half" }), rows, middle);
    setTabStop(this.element, this.#buttons.get("6"));
  }

  /** Where a checker of that side stands when it has this far to go. */
  cellOf(side, distance) {
    const end = { [BAR]: "bar", [OFF]: "off" }[distance];
    if (side === this.near) return end ?? String(distance);
    return end ? `far-${end}` : String(BAR - distance);
  }

  /** `describe(cell)` is `{marks, arrived, left, pips}`: checkers that came and went, and the pips that reach it. */
  show(board, describe, playing) {
    const standing = new Map();
    for (const side of ["white", "black"]) {
      board[side].forEach((count, distance) => count && standing.set(this.cellOf(side, distance), { side, count }));
    }
    for (const [cell, button] of this.#buttons) {
      const { side, count = 0 } = standing.get(cell) ?? {};
      const { marks, arrived, left, pips } = describe(cell);
      labelCell(button, marks, this.#label(cell, side, count, marks), playing);
      const key = [side, count, arrived, left, pips].join();
      if (this.#drawn.get(cell) !== key) button.replaceChildren(...stack(kindOf(cell), side, count, arrived, left, pips));
      this.#drawn.set(cell, key);
    }
  }

  /** Where the top checker of a cell is on the screen. */
  spot(cell) {
    const button = this.#buttons.get(cell);
    return centre(topPiece(button) ?? button.querySelector(".vacated") ?? button);
  }

  /** Slide a checker, `depth` below the top of its cell, from a spot. */
  animateMove(cell, spot, depth = 0) {
    animateMove([...this.#buttons.get(cell).querySelectorAll(".piece")].at(-1 - depth), [spot]);
  }

  #label(cell, side, count, marks) {
    const { t } = this;
    const owner = t(cell.startsWith("far") ? other(this.near) : this.near);
    const name = kindOf(cell) === "point" ? t("point", { number: cell }) : t(`cell.${kindOf(cell)}`, { side: owner });
    return [name, count ? `${count} ${t(side)}` : t("mark.empty"), ...marks.filter((mark) => mark !== "chosen").map((mark) => t(`mark.${mark}`))].join(", ");
  }
}

function stack(kind, side, count, arrived, left, pips) {
  const drawn = Math.min(count, MAX_DRAWN[kind]);
  const checker = (_, index) => {
    const total = index === drawn - 1 && count > drawn;
    const face = kind === "off" ? null : [disc(side), total && h("b", {}, count)];
    return h("span", { class: [kind === "off" ? "piece edgewise" : "checker", side, index >= drawn - arrived && "arrived", index === drawn - 1 && "uppermost"] }, face);
  };
  return [
    ...Array.from({ length: drawn }, checker),
    ...Array.from({ length: pips ? 0 : Math.min(left, MAX_DRAWN[kind] - drawn) }, () => h("span", { class: "vacated" })),
    kind === "off" && count > 0 && h("b", {}, count),
    pips && h("span", { class: ["landing", kind === "point" && drawn === MAX_DRAWN.point && "crowded"] }, pips),
  ].filter(Boolean);
}
