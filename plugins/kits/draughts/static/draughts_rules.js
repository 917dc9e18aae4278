// What the rules pages of the damas share.

import { isKing, sideOf } from "./chains.js";
import { diagram } from "./diagram.js";
import { disc } from "./disc.js";

/** @import { Shading } from "./diagram.js" */

/**
 * A section's picture, from boards whose rows are parted by spaces.
 * @param {Shading} shading @param {...string} written
 */
export const boards =
  (shading, ...written) =>
  () =>
    written.map((rows) => diagram(rows.split(" "), (piece) => disc(sideOf(piece), isKing(piece)), shading));

export const aim = {
  title: ["The aim", "Amaç"],
  text: [
    "Take all the other side’s pieces, or leave them with no move. White moves first. If your clock reaches zero, you lose.",
    "Rakibin bütün taşlarını al ya da onu hamlesiz bırak. Oyuna beyaz başlar. Süresi biten kaybeder.",
  ],
};

export const longestCapture = {
  title: ["Take the most", "En çok taşı al"],
  text: [
    "If you can capture you must, by the way that takes the most pieces. A king counts as one piece. The pieces that can do it are ringed: tap one, and then the square where it ends.",
    "Taş alabiliyorsan almak, hem de en çok taş alan yolu seçmek zorundasın. Dama da tek taş sayılır. Bunu yapabilen taşlar halkayla gösterilir: önce taşa, sonra duracağı kareye dokun.",
  ],
};
