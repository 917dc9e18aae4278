// Drawing and naming playing cards.

import { h } from "/web/kit.js";

/** @import { Api, Falsy, Translate } from "/web/kit.js" */

// In the order of a sorted hand, where black and red alternate.
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
/** @type {Record<number, string>} */
const LETTERS = { 11: "J", 12: "Q", 13: "K", 14: "A" };
/** @type {Record<number, string>} */
const COURT = { 11: "♞\ufe0e", 12: "♛\ufe0e", 13: "♚\ufe0e" };

/** @param {Api.CardsCard} card */
export const idOf = ({ suit, rank }) => `${suit}${rank}`;

/** @param {Api.CardsCard[]} cards */
export const inOrder = (cards) =>
  [...cards].sort((a, b) => Object.keys(SUITS).indexOf(a.suit) - Object.keys(SUITS).indexOf(b.suit) || b.rank - a.rank);

/** @param {Api.CardsCard} card @param {Translate} t */
export const cardName = ({ suit, rank }, t) =>
  t("card", { suit: t(`suit.${suit}`), rank: rank in LETTERS ? t(`rank.${rank}`) : rank });

/** @param {Api.CardsCard} card @param {Translate} t @param {...string | Falsy} classes */
export function drawCard(card, t, ...classes) {
  const { suit, rank } = card;
  return h(
    "span",
    {
      class: ["playing-card", `suit-${suit}`, rank in COURT && "court", ...classes],
      role: "img",
      "aria-label": cardName(card, t),
    },
    h("b", {}, LETTERS[rank] ?? rank),
    h("i", {}, SUITS[suit]),
    h("span", {}, COURT[rank] ?? SUITS[suit]),
  );
}
