import { tileEventWords, withTileNames } from "./tile_events.js";

/** @import { Describe } from "/web/kit.js" */
/** @import { TileValues } from "./tile_events.js" */

/**
 * Each event has only some of these.
 * @typedef {object} Scoring
 * @property {string} standing
 * @property {number} multiplier
 * @property {number} penalties
 * @property {number} score
 * @property {string[]} doublings
 * @property {string} reason
 */

export const words = {
  ...tileEventWords,
  "event.opened_sets": ["opened with {points} points: {melds}", "{points} sayıyla açtı: {melds}"],
  "event.opened_pairs": ["opened with {pairs} pairs: {melds}", "{pairs} çiftle açtı: {melds}"],
  "event.laid": ["laid {melds}", "per indirdi: {melds}"],
  "event.added": ["added {tiles} to a meld", "taş işledi: {tiles}"],
  "event.swapped": ["took a laid joker for {tile}", "yerden okeyi aldı, yerine koydu: {tile}"],
  "event.penalty.joker": ["got a penalty of {points} for throwing a joker", "okey attığı için {points} ceza aldı"],
  "event.penalty.playable": [
    "got a penalty of {points} for a tile that fits a meld",
    "işlek taş attığı için {points} ceza aldı",
  ],
  "event.went_out": ["went out", "bitti"],
  "event.went_out.doubled": ["went out, for × {multiplier}: {reasons}", "bitti, × {multiplier}: {reasons}"],
  "event.scored": ["scored {score}: {parts}", "{score} puan yazdı: {parts}"],
  "scored.out": ["{base} for going out", "bittiği için {base}"],
  "scored.partner_out": ["0 as their partner went out", "eşi bittiği için 0"],
  "scored.unopened": ["{base} for not opening", "açmadığı için {base}"],
  "scored.sets": ["{leftovers} left in the rack", "elinde kalan {leftovers}"],
  "scored.pairs": ["{leftovers} left in the rack, × 2 for pairs", "elinde kalan {leftovers}, çift açtığı için × 2"],
  "scored.multiplier": ["× {multiplier} for the finish", "bitişten × {multiplier}"],
  "scored.penalties": ["+ {penalties} in penalties", "+ {penalties} ceza"],
};

/** @type {Describe<TileValues & Scoring>} */
export function describe({ key, values }, { t }) {
  if (key === "scored") {
    const parts = [values.standing, values.multiplier > 1 && "multiplier", values.penalties > 0 && "penalties"].filter(
      Boolean,
    );
    return t("event.scored", {
      score: values.score,
      parts: parts.map((part) => t(`scored.${part}`, values)).join(", "),
    });
  }
  if (key === "went_out" && values.doublings.length) {
    const reasons = values.doublings.map((reason) => t(`doubling.${reason}`)).join(", ");
    return t("event.went_out.doubled", { multiplier: 2 ** values.doublings.length, reasons });
  }
  const word = key === "penalty" ? `event.penalty.${values.reason}` : `event.${key}`;
  if (word in words) return t(word, withTileNames(values, t));
}
