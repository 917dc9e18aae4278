/** @import { Ways } from "/web/kit.js" */

/** @type {Ways} */
export const ways = {
  usual: {},
  short: { options: { rounds: 3 } },
  single: { options: { rounds: 1 } },
};

export const words = {
  "way.usual": ["Full game", "Tam oyun"],
  "way.short": ["Three rounds", "Üç tur"],
  "way.single": ["One round", "Tek tur"],
  "option.rounds": ["Rounds", "Tur sayısı"],
  "option.max_bid": ["Highest bid", "En çok kaç el söylenir"],
  "term.max_bid": ["Bids up to {value}", "En çok {value} el söylenir"],
};
