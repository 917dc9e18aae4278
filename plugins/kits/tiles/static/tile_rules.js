// What the rules pages of both okeys share.

import { h } from "/web/kit.js";
import { drawTile, HIGHEST, tilesUnder } from "./faces.js";

/** @import { Child, Translate } from "/web/kit.js" */

// Blue 5 is the indicator in every picture.
const TILES = tilesUnder("t17");
/** @type {Record<string, string>} */
const SPECIAL = { J: "t18", F: "t104" };

/** @param {string} name */
const tileOf = (name) => TILES[SPECIAL[name] ?? `t${"YBKR".indexOf(name[0]) * HIGHEST + Number(name.slice(1)) - 1}`];

/**
 * A picture of sets such as "R7 R8 J": yellow, blue, black (K) or red, J for a joker and F for a false one.
 * @param {...string} sets @returns {(t: Translate) => Child}
 */
export const picture =
  (...sets) =>
  (t) =>
    h(
      "div",
      { class: "tile-sets" },
      sets.map((set) =>
        h(
          "div",
          {},
          set.split(" ").map((name) => drawTile(tileOf(name), t)),
        ),
      ),
    );

export const jokers = {
  title: ["The joker", "Okey taşı"],
  text: [
    "One tile is turned up as the indicator. The next number in its colour is the joker, which stands for any tile. The two false jokers count as the tile printed on the joker.",
    "Bir taş gösterge olarak açılır. Aynı rengin bir üst sayısı okeydir ve her taşın yerine geçer. İki sahte okey, okeyin üzerinde yazan taş sayılır.",
  ],
  picture: picture("B5", "J", "F"),
  caption: [
    "Blue 5 is the indicator, so blue 6 is the joker, and a false joker is a blue 6.",
    "Gösterge mavi 5 ise okey mavi 6'dır; sahte okey de mavi 6 sayılır.",
  ],
};
