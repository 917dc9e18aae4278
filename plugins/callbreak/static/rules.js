import { h } from "/web/kit.js";
import { drawCard } from "./cards.js";

/** @import { Api, Child, Section, Translate } from "/web/kit.js" */

/**
 * Cards are written like `H9`, with 11 to 14 for jack to ace. Those that end in `!` are raised.
 * @param {string} written @param {Translate} t
 */
function cards(written, t) {
  /** @param {string} text */
  const card = (text) =>
    h(
      "span",
      { style: { translate: text.endsWith("!") ? "0 -8px" : "" } },
      drawCard({ suit: /** @type {Api.CardsCard["suit"]} */ (text[0]), rank: parseInt(text.slice(1), 10) }, t),
    );
  return h(
    "span",
    { style: { "--w": "38px", display: "flex", gap: "3px", margin: "8px 6px 0" } },
    written.split(" ").map(card),
  );
}

/** @param {...string} groups @returns {(t: Translate) => Child} */
const picture =
  (...groups) =>
  (t) =>
    groups.map((written) => cards(written, t));

/** @type {Section[]} */
export const sections = [
  {
    title: ["The aim", "Amaç"],
    text: [
      "Four play, each alone, with 13 cards. Everyone bids how many tricks they will take, and then tries to take at least that many. The highest total after the last round wins.",
      "Dört kişi, herkes kendi hesabına, 13’er kâğıtla oynar. Herkes kaç el alacağını söyler ve en az o kadarını almaya çalışır. Son turdan sonra en yüksek puanı olan kazanır.",
    ],
  },
  {
    title: ["Taking a trick", "El almak"],
    text: [
      "Spades are trumps. The highest spade takes the trick, or else the highest card of the suit led. Aces are high. Whoever takes a trick leads the next.",
      "Koz maçadır. Eli en büyük maça, maça yoksa yerdeki rengin en büyüğü alır. En büyük kâğıt astır. Eli alan, yeni ele başlar.",
    ],
    picture: picture("H9 H13 S3! H14"),
    caption: ["The three of spades beats even the ace of hearts.", "Maça üçlü, kupa asını bile geçer."],
  },
  {
    title: ["What you may play", "Ne oynayabilirsin"],
    text: [
      "Follow suit if you can. If one of the cards that you may play would win the trick so far, you must play such a card: with none of the suit, that means a trump. Your legal cards are raised.",
      "Elinde yerdeki renkten varsa onu oynamalısın. Oynayabileceğin kâğıtlardan biri yerdekileri geçiyorsa geçmek zorundasın; o renkten yoksa bu, koz çakmak demektir. Oynayabileceğin kâğıtlar öne çıkar.",
    ],
    picture: picture("H9", "H13! H2 S14"),
    caption: ["On the nine of hearts, this hand must play its king.", "Kupa dokuzluya bu el papazı oynamak zorunda."],
  },
  {
    title: ["Scoring", "Puanlama"],
    text: [
      "A bid that you make scores itself, plus 0.1 for each extra trick: bid 3 and take 5 for 3.2. Fall short, and the bid is subtracted.",
      "Söylediğini alırsan o kadar puan, fazla her el için de 0,1 yazılır: 3 deyip 5 alan 3,2 alır. Batarsan söylediğin kadar puanın silinir.",
    ],
  },
];
