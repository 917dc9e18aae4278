// The words of the events that both okeys have, and the names of the tiles in any of them.

import { tileNames, tilesUnder } from "./faces.js";

/** @import { Translate } from "/web/kit.js" */

/** @typedef {{indicator?: string, tile?: string, tiles?: string[], melds?: string[][]}} TileValues */

export const tileEventWords = {
  "event.drew": ["drew from the pile", "desteden çekti"],
  "event.took": ["took {tile}", "yandan aldı: {tile}"],
  "event.discarded": ["discarded {tile}", "taş attı: {tile}"],
  "event.pile_empty": ["The pile ran out", "Destede taş kalmadı"],
};

/**
 * An event's values, with its tokens replaced by the names of their tiles.
 * @param {TileValues} values @param {Translate} t
 */
export function withTileNames(values, t) {
  if (!values?.indicator) return values;
  const tiles = tilesUnder(values.indicator);
  /** @param {string[]} tokens */
  const names = (tokens) =>
    tileNames(
      tokens.map((token) => tiles[token]),
      t,
    );
  const { tile, tiles: added, melds } = values;
  return { ...values, tile: tile && names([tile]), tiles: added && names(added), melds: melds?.map(names).join(" · ") };
}
