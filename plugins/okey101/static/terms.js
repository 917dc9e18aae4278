/** @import { Ways } from "/web/kit.js" */

const MATCH = { hands: 5, swap_joker: true };

/** @type {Ways} */
export const ways = {
  single: {},
  match: { options: MATCH },
  partners: { options: { ...MATCH, partners: true } },
  folding: { options: { ...MATCH, partners: true, folding: true } },
};

export const words = {
  "way.single": ["One hand", "Tek el"],
  "way.match": ["5 hands", "5 el"],
  "way.partners": ["Partners, 5 hands", "Eşli, 5 el"],
  "way.folding": ["Partners, folding", "Eşli katlamalı"],
  "option.hands": ["Hands", "El sayısı"],
  "option.hands.about": [
    "The scores are added up, and the lowest total wins.",
    "Puanlar toplanır, toplamı en düşük olan kazanır.",
  ],
  "term.hands": ["{value} hands", "{value} el"],
  "option.partners": ["Partners", "Eşli"],
  "option.partners.about": [
    "Your score is added to that of the player opposite.",
    "Puanın karşındakinin puanıyla toplanır.",
  ],
  "option.folding": ["Folding", "Katlamalı"],
  "option.folding.about": [
    "To open, you must beat your opponents' best opening.",
    "Açmak için rakiplerinin en yüksek açışını geçmelisin.",
  ],
  "option.swap_joker": ["Joker swaps", "Yerden okey almalı"],
  "option.swap_joker.about": [
    "Take a laid joker by putting down the tile that it stands for.",
    "Yerdeki okeyi, yerine geçtiği taşı koyarak alabilirsin.",
  ],
};
