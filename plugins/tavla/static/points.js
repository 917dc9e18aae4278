// The tavla board: 24 points, the bars and the trays. Points are numbered for the near side, whose home
// is at the bottom right. The cells are "1" to "24", "bar" and "off", and "far-bar" and "far-off".

import { h, must, redraw } from "/web/kit.js";
import { disc } from "./disc.js";
import { animateMove, centre, labelCell, setTabStop, topPiece } from "./input.js";
import { other } from "./sides.js";
import { BAR, OFF } from "./steps.js";

/** @import { Child, Translate } from "/web/kit.js" */
/** @import { Point } from "./input.js" */
/** @import { Side } from "./sides.js" */
/** @import { Board } from "./steps.js" */

/** @type {Record<string, number>} */
const MAX_DRAWN = { point: 5, bar: 3, off: 15 };

/** @param {number} first @param {number} step */
const run = (first, step) => Array.from({ length: 6 }, (_, index) => String(first + index * step));
const ROWS = {
  upper: [...run(13, 1), "far-bar", ...run(19, 1), "far-off"],
  lower: [...run(12, -1), "bar", ...run(6, -1), "off"],
};
/** @param {string} cell */
const kindOf = (cell) => cell.match(/bar|off/)?.[0] ?? "point";

/** @param {string} cell */
export const distanceAt = (cell) => ({ bar: BAR, off: OFF })[cell] ?? Number(cell);

export class Points {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<string, string>} */
  #drawn = new Map();
  /** @type {Side} */
  near = "white";

  /** @param {Translate} t @param {Child} middle */
  constructor(t, middle) {
    this.t = t;
    /** @param {string} cell */
    const button = (cell) => {
      const number = kindOf(cell) === "point" ? cell : null;
      this.#buttons.set(
        cell,
        h("button", {
          type: "button",
          tabindex: -1,
          "data-cell": cell,
          "data-kind": kindOf(cell),
          "data-number": number,
          "data-shade": number && (Number(number) % 2 ? "dark" : "light"),
        }),
      );
      return this.#buttons.get(cell);
    };
    const rows = Object.entries(ROWS).map(([row, cells]) => h("div", { class: `points ${row}` }, cells.map(button)));
    this.element = h(
      "div",
      { class: "tavla-board", role: "group", "aria-label": t("board") },
      h("div", { class: "half" }),
      h("div", { class: "half" }),
      rows,
      middle,
    );
    setTabStop(this.element, must(this.#buttons.get("6")));
  }

  /**
   * Where a checker of that side stands when it has this far to go.
   * @param {Side} side @param {number} distance
   */
  cellOf(side, distance) {
    const end = { [BAR]: "bar", [OFF]: "off" }[distance];
    if (side === this.near) return end ?? String(distance);
    return end ? `far-${end}` : String(BAR - distance);
  }

  /**
   * `describe(cell)` is `{marks, arrived, left, pips}`: checkers that came and went, and the pips that reach it.
   * @param {Board} board
   * @param {(cell: string) => {marks: string[], arrived: number, left: number, pips: number | false}} describe
   * @param {boolean} playing
   */
  show(board, describe, playing) {
    /** @type {Map<string, {side: Side, count: number}>} */
    const standing = new Map();
    for (const side of /** @type {const} */ (["white", "black"])) {
      for (const [distance, count] of board[side].entries())
        if (count) standing.set(this.cellOf(side, distance), { side, count });
    }
    for (const [cell, button] of this.#buttons) {
      const { side, count } = standing.get(cell) ?? { side: this.near, count: 0 };
      const { marks, arrived, left, pips } = describe(cell);
      labelCell(button, marks, this.#label(cell, side, count, marks), playing);
      const key = [side, count, arrived, left, pips].join();
      if (this.#drawn.get(cell) !== key) redraw(button, stack(kindOf(cell), side, count, arrived, left, pips));
      this.#drawn.set(cell, key);
    }
  }

  /**
   * Where the top checker of a cell is on the screen.
   * @param {string} cell
   */
  spot(cell) {
    const button = must(this.#buttons.get(cell));
    return centre(topPiece(button) ?? button.querySelector(".vacated") ?? button);
  }

  /**
   * The way on the screen of each `[from, to]`. Checkers that leave one cell are taken from its top down.
   * @param {string[][]} moves @returns {Point[][]}
   */
  ways(moves) {
    return moves.map(([from, to], index) => {
      const pieces = [...must(this.#buttons.get(from)).querySelectorAll(".piece")];
      const piece = pieces.at(-1 - moves.slice(0, index).filter(([earlier]) => earlier === from).length);
      return [piece ? centre(piece) : this.spot(from), centre(must(this.#buttons.get(to)))];
    });
  }

  /**
   * Slide a checker, `depth` below the top of its cell, from a spot.
   * @param {string} cell @param {Point} spot @param {number} [depth]
   */
  animateMove(cell, spot, depth = 0) {
    animateMove([...must(this.#buttons.get(cell)).querySelectorAll(".piece")].at(-1 - depth), [spot]);
  }

  /** @param {string} cell @param {Side} side @param {number} count @param {string[]} marks */
  #label(cell, side, count, marks) {
    const { t } = this;
    const owner = t(cell.startsWith("far") ? other(this.near) : this.near);
    const name = kindOf(cell) === "point" ? t("point", { number: cell }) : t(`cell.${kindOf(cell)}`, { side: owner });
    return [
      name,
      count ? `${count} ${t(side)}` : t("mark.empty"),
      ...marks.filter((mark) => mark !== "chosen").map((mark) => t(`mark.${mark}`)),
    ].join(", ");
  }
}

/**
 * @param {string} kind @param {Side} side @param {number} count @param {number} arrived @param {number} left
 * @param {number | false} pips
 */
function stack(kind, side, count, arrived, left, pips) {
  const drawn = Math.min(count, MAX_DRAWN[kind]);
  /** @param {unknown} _ @param {number} index */
  const checker = (_, index) => {
    const total = index === drawn - 1 && count > drawn;
    const face = kind === "off" ? null : [disc(side), total && h("b", {}, count)];
    return h(
      "span",
      {
        class: [
          kind === "off" ? "piece edgewise" : "checker",
          side,
          index >= drawn - arrived && "arrived",
          index === drawn - 1 && "uppermost",
        ],
      },
      face,
    );
  };
  return [
    ...Array.from({ length: drawn }, checker),
    ...Array.from({ length: pips ? 0 : Math.min(left, MAX_DRAWN[kind] - drawn) }, () =>
      h("span", { class: "vacated" }),
    ),
    kind === "off" && count > 0 && h("b", {}, count),
    Boolean(pips) &&
      h("span", { class: ["landing", kind === "point" && drawn === MAX_DRAWN.point && "crowded"] }, pips),
  ];
}
