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
  "option.min_bid": ["Lowest bid", "En az kaç el söylenir"],
  "term.min_bid": ["Bids from {value}", "En az {value} el söylenir"],
  "option.min_total": ["Least total of the bids", "Söylenen ellerin en az toplamı"],
  "option.min_total.about": [
    "If the four bids add up to less, the round is dealt again, up to three times.",
    "Dört oyuncunun söylediği bundan azsa kâğıtlar en çok üç kez yeniden dağıtılır.",
  ],
  "term.min_total": ["New deal under {value}", "{value} altında yeniden dağıtılır"],
  "option.bonus_bid": ["Bonus for 8", "8’e ödül"],
  "option.bonus_bid.about": [
    "A bid of 8 or more that is made scores 13.",
    "8 ya da daha çok söyleyip yapan 13 puan alır.",
  ],
};
