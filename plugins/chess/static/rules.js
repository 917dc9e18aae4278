import { diagram } from "./diagram.js";
import { drawPiece } from "./pieces.js";

/** @import { Section } from "/web/kit.js" */

/** @param {...string} written */
const boards =
  (...written) =>
  () =>
    written.map((rows) => diagram(rows.split(" "), drawPiece));

/** @type {Section[]} */
export const sections = [
  {
    title: ["The aim", "Amaç"],
    text: [
      "Attack the other king so that it has no way out. That is checkmate. White moves first, and no move may leave your own king under attack.",
      "Rakip şahı kaçamayacağı biçimde tehdit et; buna mat denir. Oyuna beyaz başlar. Kendi şahını tehdit altında bırakan hamle oynanamaz.",
    ],
    picture: boards("R...k. ...ppp ......"),
    caption: ["Checkmate: the king’s own pawns shut it in.", "Mat: şahın önünü kendi piyonları kapatıyor."],
  },
  {
    title: ["Rook, bishop and queen", "Kale, fil ve vezir"],
    text: [
      "A rook goes any distance in a straight line, a bishop along a diagonal, and the queen either way. None of them jumps. You take a piece by moving onto it.",
      "Kale düz, fil çapraz, vezir ise hem düz hem çapraz istediği kadar gider. Hiçbiri taşların üstünden atlayamaz. Bir taşı, karesine giderek alırsın.",
    ],
    picture: boards("..*.. ..*.. **R** ..*.. ..*..", "*...* .*.*. ..B.. .*.*. *...*"),
    caption: ["The moves of a rook and of a bishop.", "Kalenin ve filin hamleleri."],
  },
  {
    title: ["Knight and king", "At ve şah"],
    text: [
      "A knight jumps two squares one way and one to the side. The king steps one square in any direction.",
      "At, iki kare düz ve bir kare yana sıçrar. Şah her yöne bir kare gider.",
    ],
    picture: boards(".*.*. *...* ..N.. *...* .*.*.", "..... .***. .*K*. .***. ....."),
    caption: ["The moves of a knight and of the king.", "Atın ve şahın hamleleri."],
  },
  {
    title: ["Pawns", "Piyonlar"],
    text: [
      "A pawn steps forward one square, or two from its start, and takes one square diagonally forward. A pawn that has just passed it by a double step can be taken as if it had stepped once. On the last rank it becomes a queen, rook, bishop or knight.",
      "Piyon bir kare, ilk hamlesinde isterse iki kare ilerler ve bir kare çaprazındaki taşı alır. İki kare çıkıp yanına gelen piyonu, hemen o hamlede, bir kare çıkmış gibi alabilir. Son sıraya varınca vezir, kale, fil ya da at olur.",
    ],
    picture: boards("..*.. ..*n. ..P.."),
    caption: ["This pawn can advance, or take the knight.", "Bu piyon ilerleyebilir ya da atı alabilir."],
  },
  {
    title: ["Castling", "Rok"],
    text: [
      "Move the king two squares toward a rook, which lands on its other side. Neither may have moved, the squares between them must be empty, and the king may not be in check or cross an attacked square.",
      "Şahı kaleye doğru iki kare oynat; kale şahın öbür yanına geçer. İkisi de daha önce oynamamış, araları boş olmalıdır. Şah tehdit altındayken ya da tehdit edilen bir kareden geçerek rok yapılamaz.",
    ],
    picture: boards(".PPP K.*R", ".PPP .RK."),
    caption: ["Before and after castling.", "Roktan önce ve sonra."],
  },
  {
    title: ["Draws and the clock", "Beraberlik ve saat"],
    text: [
      "It is a draw when the side to move has no legal move and is not in check, when a position comes up three times, after fifty moves each with no capture or pawn move, or when too few pieces remain to mate. If your clock reaches zero, you lose.",
      "Sırası gelen tarafın şahı tehdit altında değilken hamlesi yoksa, aynı konum üç kez oluşursa, elli hamle boyunca taş alınmaz ve piyon sürülmezse ya da mat edecek taş kalmazsa oyun berabere biter. Süresi biten kaybeder.",
    ],
  },
];
