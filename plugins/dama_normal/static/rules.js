import { aim, boards, longestCapture } from "./draughts_rules.js";

/** @import { Section } from "/web/kit.js" */

/** @type {Section[]} */
export const sections = [
  aim,
  {
    title: ["Men", "Taşlar"],
    text: [
      "Play is on the dark squares. A man steps one square diagonally forward.",
      "Oyun koyu karelerde oynanır. Taş çapraz olarak bir kare ileri gider.",
    ],
    picture: boards("chequered", "..... .*.*. ..w.."),
    caption: ["A man’s two moves.", "Bir taşın iki hamlesi."],
  },
  {
    title: ["Capturing", "Taş almak"],
    text: [
      "Jump a diagonal neighbour, forward or backward, onto the empty square behind it, and keep jumping while you can. Taken pieces stay until the move is over, and none can be jumped twice.",
      "Çaprazındaki rakip taşın üstünden, ileri ya da geri, arkasındaki boş kareye atla ve alabildiğin sürece devam et. Alınan taşlar hamle bitince kalkar; aynı taşın üstünden iki kez atlanamaz.",
    ],
    picture: boards("chequered", "..*.. .b.b. w...*"),
    caption: [
      "One move takes both black men, the second backward.",
      "Tek hamlede iki siyah taş da alınır; ikincisi geriye doğru.",
    ],
  },
  longestCapture,
  {
    title: ["Kings", "Dama"],
    text: [
      "A man whose move ends on the far rank becomes a king, but not one that only passes there during a capture. A king goes any distance along a diagonal, and jumps a piece from afar.",
      "Hamlesi son sırada biten taş dama olur; taş alırken oradan yalnızca geçen olmaz. Dama çaprazda istediği kadar gider ve uzaktaki taşı alabilir.",
    ],
    picture: boards("chequered", "....* ...*. ..b.. ..... W...."),
    caption: [
      "The king takes the man, and may stop on either dot.",
      "Dama taşı alır ve noktalı karelerden birinde durur.",
    ],
  },
  {
    title: ["Draws", "Beraberlik"],
    text: [
      "It is a draw when a position comes up three times, or after 25 moves each with no advance.",
      "Aynı konum üç kez oluşursa ya da 25 hamle boyunca ilerleme olmazsa oyun berabere biter.",
    ],
  },
];
