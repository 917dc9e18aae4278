// The usual ways to play a game in which each side has one clock.

import { colourWords } from "./colour_words.js";

/** @import { Ways } from "/web/kit.js" */

/** @type {Ways} */
export const ways = {
  rapid: { speed: "normal", increment: 5 },
  blitz: { speed: "fast", increment: 2 },
  classical: { speed: "slow", increment: 20 },
  sudden_death: { speed: "normal" },
};

export const words = {
  ...colourWords,
  "way.rapid": ["Rapid", "Hızlı"],
  "way.blitz": ["Blitz", "Yıldırım"],
  "way.classical": ["Classical", "Klasik"],
  "way.sudden_death": ["No increment", "Eklemesiz"],
};
