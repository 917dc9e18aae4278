import { colourWords } from "./colour_words.js";

/** @import { Ways } from "/web/kit.js" */

/** @type {Ways} */
export const ways = {
  single: {},
  to_3: { options: { points: 3 } },
  to_5: { options: { points: 5 } },
  to_7: { options: { points: 7 } },
};

export const words = {
  ...colourWords,
  "way.single": ["One game", "Tek oyun"],
  "way.to_3": ["Match to 3", "3’te biter"],
  "way.to_5": ["Match to 5", "5’te biter"],
  "way.to_7": ["Match to 7", "7’de biter"],
  "option.points": ["Points to win (0 is one game)", "Kaçta biter (0: tek oyun)"],
  "option.points.about": ["A win scores 1, and a mars 2.", "Oyun 1, mars 2 sayıdır."],
  "term.points": ["Match to {value}", "{value} sayılık maç"],
};
