/** @import { Translate } from "/web/kit.js" */

export { numbered } from "./move_list.js";

export const words = {
  "letter.K": ["K", "Ş"],
  "letter.Q": ["Q", "V"],
  "letter.R": ["R", "K"],
  "letter.B": ["B", "F"],
  "letter.N": ["N", "A"],
};

/** @param {string} written @param {Translate} t */
export const notation = (written, t) => written.replace(/[KQRBN]/g, (letter) => t(`letter.${letter}`));
