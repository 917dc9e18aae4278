/** @import { Words } from "/web/kit.js" */

/** @type {Words} */
export const words = {
  title: ["Rock, paper, scissors", "Taş, kâğıt, makas"],
  about: ["Throw at the same time. Three rounds win.", "Aynı anda oynayın. Üç eli alan kazanır."],
  "action.throw": "{shape}",
  "field.wins": ["Rounds won, by seat", "Alınan eller, koltuğa göre"],
  "field.yours": ["Your throw", "Seçimin"],
  "field.shown": ["Last round, by seat", "Son el, koltuğa göre"],
  "result.three_rounds": ["Three rounds", "Üç el"],
  "result.too_many_ties": ["No winner in 30 rounds", "30 elde kazanan çıkmadı"],
};
