/** @import { Ways } from "/web/kit.js" */

/** @type {Ways} */
export const ways = {
  single: { options: { show_finish: true } },
  match: { options: { points: 20, show_finish: true } },
  partners: { options: { points: 20, partners: true, show_finish: true } },
};

export const words = {
  "way.single": ["One hand", "Tek el"],
  "way.match": ["Down from 20", "20'den düşmeli"],
  "way.partners": ["Partners, from 20", "Eşli, 20'den düşmeli"],
  "option.points": ["Starting points", "Başlangıç puanı"],
  "option.points.about": [
    "The match ends when someone reaches 0. Choose 0 for one hand.",
    "Biri 0'a inince oyun biter. Tek el için 0 seç.",
  ],
  "term.points": ["Down from {value}", "{value} puandan düşmeli"],
  "option.partners": ["Partners", "Eşli"],
  "option.partners.about": [
    "You win and lose with the player opposite.",
    "Karşındakiyle birlikte kazanır, birlikte kaybedersin.",
  ],
  "option.show_finish": ["Show the winning hand", "Biten el gösterilsin"],
  "term.show_finish": ["The winning hand is shown", "Biten el gösterilir"],
};
