// What lies on the table of either okey: four players, their discards and the pile.

import { dialog, h, must } from "/web/kit.js";
import { drawTile, tileName } from "./faces.js";

/** @import { Child } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { TileBoard, TileParts, TileView } from "./tile_board.js" */

/** @typedef {Omit<TileBoard<TileView, unknown>, "listed">} Board */

/** In the order of play, from the viewer. Each throws to the corner on their right. */
export const SIDES = ["near", "right", "far", "left"];

/** @param {Board} board @param {Omit<TileParts, "hint">} parts */
export const drawSurface = (board, { tags, middle, indicator, lifted }) => [
  SIDES.map((side, step) => seat(board, side, board.positionAt(step), tags)),
  stock(board, indicator),
  middle,
  [2, 1, 3, 0].map((step) => discards(board, step, lifted)),
];

/** @param {Board} board @param {string} side @param {number} position @param {TileParts["tags"]} tags */
function seat(board, side, position, tags) {
  const count = board.view.rack_counts[position - 1];
  const faceDown = !(side === "near" && board.view.rack);
  const badge =
    faceDown && h("b", { class: "tile-count", role: "img", "aria-label": board.t("tiles", { count }) }, count);
  const backs =
    faceDown &&
    h(
      "div",
      { class: "backs" },
      Array.from({ length: count }, () => h("i")),
    );
  return h(
    "div",
    { class: ["side", side] },
    board.table.plate(position, badge),
    backs,
    h("div", { class: "tags" }, tags(position)),
  );
}

/** @param {Board} board @param {Child} indicator */
function stock(board, indicator) {
  const { t, view, mayDraw } = board;
  const count = view.pile_count;
  /** @param {string} key @param {...Child} children */
  const labelled = (key, ...children) => h("div", { class: key }, children, h("small", {}, t(key)));
  const joker = must(Object.values(board.tiles).find((tile) => tile.joker));
  return h(
    "div",
    { class: "stock" },
    labelled(
      "pile",
      h(
        "button",
        {
          type: "button",
          class: ["spot", mayDraw && "available"],
          "data-key": "pile",
          "data-drag": mayDraw && "pile",
          "aria-label": t(mayDraw ? "pile.draw" : "pile.count", { count }),
          "aria-disabled": !mayDraw,
          onclick: mayDraw && (() => board.draw()),
        },
        h("span", { class: ["tile", "face-down", !count && "gone"] }, h("b", {}, count)),
      ),
    ),
    labelled("indicator", indicator || drawTile(board.tiles[view.indicator], t)),
    labelled("joker", drawTile(joker, t)),
  );
}

/**
 * `lifted` is a tile that the viewer has picked up but not yet taken.
 * @param {Board} board @param {number} step @param {Tile | null} [lifted]
 */
function discards(board, step, lifted) {
  const {
    t,
    rack: { chosen },
  } = board;
  const position = board.positionAt(step);
  const thrown = board.tilesOf(board.view.discards[position - 1]).filter((tile) => tile !== lifted);
  const title = t("discards", { name: board.nameAt(position) });
  const browse = () =>
    dialog(
      title,
      h("div", { class: "thrown" }, thrown.length ? thrown.map((tile) => drawTile(tile, t)) : t("discards.none")),
    ).classList.add("lasting");
  const taking = step === 3 && board.mayDraw && !lifted;
  const throwing = step === 0 && board.mayDiscard;
  let [label, onclick] = [thrown.length ? `${title}: ${tileName(must(thrown.at(-1)), t)}` : title, browse];
  if (taking) [label, onclick] = [t("take.tile", { tile: tileName(board.offered, t) }), () => board.take()];
  if (throwing && chosen)
    [label, onclick] = [t("discard.tile", { tile: tileName(chosen, t) }), () => board.throwTile(chosen)];
  return h(
    "div",
    { class: ["corner", `of-${SIDES[step]}`], "data-drop": step === 0 && "discard" },
    h(
      "button",
      {
        type: "button",
        class: ["spot", (taking || throwing) && "available", thrown.length > 1 && "stacked"],
        "data-key": `discards ${step}`,
        "data-drag": taking && "discard",
        "aria-label": label,
        onclick,
      },
      thrown.length > 0 && drawTile(must(thrown.at(-1)), t),
      (taking || throwing) && h("em", {}, t(taking ? "take" : "discard.here")),
    ),
    h(
      "div",
      { class: "older", "aria-hidden": true },
      thrown
        .slice(-9, -1)
        .reverse()
        .map((tile) => drawTile(tile, t)),
    ),
  );
}
