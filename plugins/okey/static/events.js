import { tileEventWords, withTileNames } from "./tile_events.js";

/** @import { Describe } from "/web/kit.js" */
/** @import { TileValues } from "./tile_events.js" */

export const words = {
  ...tileEventWords,
  "event.showed_indicator": ["showed the indicator's twin, {tile}", "göstergeyi gösterdi: {tile}"],
  "event.finished.normal": ["finished, throwing {tile}", "bitti, son taşı: {tile}"],
  "event.finished.pairs": ["finished with seven pairs, throwing {tile}", "çiftten bitti, son taşı: {tile}"],
  "event.finished.okey": ["finished by throwing the joker", "okey atarak bitti"],
  "event.scored": ["lost {parts}", "düştü: {parts}"],
  "scored.finish": ["{points} for the finish", "bitişten {points}"],
  "scored.indicator": ["{points} for the indicator", "göstergeden {points}"],
};

/** @type {Describe<TileValues & {finish: string | number, indicator: string | number}>} */
export function describe({ key, values }, { t }) {
  if (key === "scored") {
    const parts = /** @type {const} */ (["finish", "indicator"])
      .filter((part) => values[part])
      .map((part) => t(`scored.${part}`, { points: -values[part] }));
    return parts.length ? t("event.scored", { parts: parts.join(", ") }) : null;
  }
  const word = key === "finished" ? `event.finished.${values.finish}` : `event.${key}`;
  if (word in words) return t(word, withTileNames(values, t));
}
