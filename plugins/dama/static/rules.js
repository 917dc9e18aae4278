import { aim, boards, longestCapture } from "./draughts_rules.js";

/** @import { Section } from "/web/kit.js" */

/** @type {Section[]} */
export const sections = [
  aim,
  {
    title: ["Men", "Taşlar"],
    text: [
      "A man steps one square forward or sideways, never back and never diagonally.",
      "Taş bir kare ileri ya da yana gider; geri ve çapraz gidemez.",
    ],
    picture: boards("plain", "..*.. .*w*. ....."),
    caption: ["A man’s three moves.", "Bir taşın üç hamlesi."],
  },
  {
    title: ["Capturing", "Taş almak"],
    text: [
      "Jump a neighbour, forward or sideways, onto the empty square behind it. It is lifted at once. Keep jumping while you can, but never straight back the way you came.",
      "Önündeki ya da yanındaki rakip taşın üstünden, arkasındaki boş kareye atla. Alınan taş hemen kalkar. Alabildiğin sürece devam et; ama geldiğin yöne geri dönemezsin.",
    ],
    picture: boards("plain", ".*b*. .b... .w..."),
    caption: ["One move takes both black men.", "Tek hamlede iki siyah taş da alınır."],
  },
  longestCapture,
  {
    title: ["Kings", "Dama"],
    text: [
      "A man whose move ends on the far rank becomes a king. A king goes any distance in a straight line, jumps a piece from afar, and stops on any empty square behind it.",
      "Hamlesi son sırada biten taş dama olur. Dama düz çizgide istediği kadar gider, uzaktaki taşı alabilir ve arkasındaki boş karelerden birinde durur.",
    ],
    picture: boards("plain", "........ W..b**** ........"),
    caption: [
      "The king takes the man, and may stop on any dot.",
      "Dama taşı alır ve noktalı karelerden birinde durur.",
    ],
  },
  {
    title: ["Draws", "Beraberlik"],
    text: [
      "It is a draw with one king against one king, when a position comes up three times, or after 25 moves each with no advance.",
      "Birer dama kalırsa, aynı konum üç kez oluşursa ya da 25 hamle boyunca ilerleme olmazsa oyun berabere biter.",
    ],
  },
];
