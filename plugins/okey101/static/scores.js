// The scores at the end of a hand, and how each was made up. This follows scoring.py.

import { h, listed, must } from "/web/kit.js";

/** @import { Api, BoardState, Translate } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */

const POSITIONS = [1, 2, 3, 4];
const BASE_FOR_GOING_OUT = -101;

/**
 * The multiplier, and the reasons for it. The finisher's score gives it away.
 * @param {Api.Okey101View} view @param {Record<string, Tile>} tiles
 */
function doublingOf({ scores, penalties, opened, rack_counts, discards }, tiles) {
  const finisher = rack_counts.indexOf(0);
  if (finisher < 0) return { multiplier: 1, reasons: [] };
  const multiplier = (must(scores)[finisher] - penalties[finisher]) / BASE_FOR_GOING_OUT;
  const reasons = [
    tiles[must(discards[finisher].at(-1))].joker && "okey",
    opened[finisher] === "pairs" && "pairs",
  ].filter(Boolean);
  return { multiplier, reasons: multiplier > 2 ** reasons.length ? [...reasons, "hand"] : reasons };
}

/**
 * @param {BoardState<Api.Okey101View>} state @param {Record<string, Tile>} tiles
 * @param {(position: number) => string} nameAt @param {Translate} t
 */
export function drawScores({ view, sides }, tiles, nameAt, t) {
  const { penalties, opened } = view;
  const scores = must(view.scores);
  const { multiplier, reasons } = doublingOf(view, tiles);
  /** @param {number[]} side */
  const total = (side) => side.reduce((sum, position) => sum + scores[position - 1], 0);
  const ranked = (sides.length ? [...sides] : POSITIONS.map((position) => [position])).sort(
    (a, b) => total(a) - total(b),
  );
  /** @param {number} position @param {number} index @param {number[]} side */
  const row = (position, index, side) => {
    const [score, penalty] = [scores[position - 1], penalties[position - 1]];
    const base = (score - penalty) / multiplier;
    const standing = base < 0 ? "out" : base === 0 ? "partner_out" : opened[position - 1];
    return h(
      "tr",
      { class: total(side) === total(ranked[0]) && "best" },
      h("th", { scope: "row" }, h("bdi", {}, nameAt(position)), h("small", {}, t(`standing.${standing}`))),
      h("td", {}, standing === "pairs" ? `${base / 2}×2` : base, multiplier > 1 && h("i", {}, ` ×${multiplier}`)),
      h("td", {}, penalty ? `+${penalty}` : "–"),
      h("td", {}, score),
      side.length > 1 &&
        index === 0 &&
        h("td", { rowspan: side.length, "aria-label": `${listed(side.map(nameAt))}: ${total(side)}` }, total(side)),
    );
  };
  const caption = [
    "match" in view && t("scores.of", view.match ?? {}),
    reasons.length > 0 && `×${multiplier}: ${reasons.map((reason) => t(`doubling.${reason}`)).join(", ")}`,
  ];
  const columns = ["player", "hand", "penalties", "total", ...(sides.length ? ["side"] : [])];
  return h(
    "div",
    { class: "card scores" },
    h(
      "table",
      {},
      h("caption", {}, caption.filter(Boolean).join(" · ") || t("scores")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          columns.map((key) => h("th", { scope: "col" }, t(`scores.${key}`))),
        ),
      ),
      h(
        "tbody",
        {},
        ranked.map((side) => side.map(row)),
      ),
    ),
  );
}
