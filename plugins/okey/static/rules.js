import { jokers, picture } from "./tile_rules.js";

/** @import { Section } from "/web/kit.js" */

/** @type {Section[]} */
export const sections = [
  {
    title: ["The aim", "Amaç"],
    text: [
      "Be the first to arrange your 14 tiles into sets of three or more. A run is numbers in a row in one colour, and a group is one number in different colours. A 1 may follow 13, but nothing follows that 1.",
      "14 taşını en az üçlü perlere ilk dizen kazanır. Per, aynı renkten sıralı sayılar ya da aynı sayının farklı renkleridir. 13'ten sonra 1 gelebilir, ama per orada biter.",
    ],
    picture: picture("R4 R5 R6 R7", "Y9 B9 K9", "K12 K13 K1"),
    caption: ["A run, a group, and a run that ends in 1.", "Sıralı per, aynı sayıdan per ve 1 ile biten per."],
  },
  {
    title: ["Your turn", "Sıra sendeyken"],
    text: [
      "Draw from the pile, or take the tile that the player on your left threw. Then discard one. Whoever starts has 15 tiles and only discards. If the pile runs out, nobody wins the hand.",
      "Desteden çek ya da solundakinin attığı taşı al. Sonra bir taş at. Başlayanın 15 taşı vardır, çekmeden atar. Deste biterse eli kimse kazanmaz.",
    ],
  },
  jokers,
  {
    title: ["Finishing", "Bitmek"],
    text: [
      "When 14 of your tiles make sets, in any order, press Finish to throw the last one. If several could be thrown, choose one first, or the one that scores most goes. Seven pairs finish too.",
      "Dizilişi nasıl olursa olsun, 14 taşın per olunca Bitir'e basıp artan taşı at. Birkaç taşla bitebiliyorsan önce birini seç; seçmezsen en çok puan getiren atılır. Yedi çiftle de bitilir.",
    ],
    picture: picture("Y3 Y3", "K8 K8", "R11 J"),
    caption: ["A pair is two identical tiles, or any tile and a joker.", "Çift, iki aynı taş ya da bir taşla okeydir."],
  },
  {
    title: ["In a match", "Düşmeli oyunda"],
    text: [
      "A finish costs each opponent 2 points, or 4 with pairs or a thrown joker. If you were dealt the indicator's twin, tap the indicator on your first turn, before you draw or discard: that costs each opponent 1. When someone reaches 0, the highest total wins. The totals also decide after 10 drawn hands in a row, or 100 hands.",
      "Biten, her rakibinden 2 puan düşer; çiftten ya da okey atarak biterse 4. Göstergenin eşi sana dağıtıldıysa ilk sıranda, çekmeden ve atmadan önce göstergeye dokun: her rakipten 1 düşer. Biri 0'a inince puanı en yüksek olan kazanır. Üst üste 10 el berabere biterse ya da 100 el dolarsa da maç o anki puanlarla biter.",
    ],
  },
  {
    title: ["With partners", "Eşli oyunda"],
    text: [
      "Your partner sits opposite, and you never see their tiles. If either of you finishes, you both win.",
      "Eşin karşında oturur, taşlarını göremezsin. Hanginiz biterse bitsin, ikiniz de kazanırsınız.",
    ],
  },
];
