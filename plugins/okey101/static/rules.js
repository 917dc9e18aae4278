import { jokers, picture } from "./tile_rules.js";

/** @import { Section } from "/web/kit.js" */

/** @type {Section[]} */
export const sections = [
  {
    title: ["The aim", "Amaç"],
    text: [
      "Lay your 21 tiles on the table in melds of three or more. A run is numbers in a row in one colour, and a group is one number in different colours. The lowest score wins.",
      "21 taşını en az üçlü perler halinde yere indir. Per, aynı renkten sıralı sayılar ya da aynı sayının farklı renkleridir. En düşük puan kazanır.",
    ],
  },
  {
    title: ["Your turn", "Sıra sendeyken"],
    text: [
      "Draw from the pile, lay what you can, and discard. You may take the tile on your left instead, if you lay it at once. The hand ends when someone throws their last tile, or the pile runs out.",
      "Desteden çek, indirebildiğini indir ve bir taş at. Hemen kullanacaksan solundaki taşı da alabilirsin. Biri son taşını atınca ya da deste bitince el biter.",
    ],
  },
  {
    title: ["Opening", "El açmak"],
    text: [
      "Your first melds must add up to 101, or be five pairs. Laying all 21 tiles at once opens whatever they add up to. A 1 never follows 13. If you open with pairs, you can lay no runs or groups of your own. Once anyone has opened with pairs, everyone who has opened may lay pairs too.",
      "İlk indirdiğin perlerin toplamı en az 101 olmalı, ya da beş çift açmalısın. 21 taşının hepsini birden indirirsen toplamına bakılmaz. 13'ten sonra 1 gelmez. Çift açan per indiremez. Biri çift açtıktan sonra, elini açmış olan herkes çift de indirebilir.",
    ],
    picture: picture("R11 R12 R13", "Y10 B10 K10", "K5 K6 K7 J K9"),
    caption: ["36 + 30 + 35 = 101. The joker counts as the 8.", "36 + 30 + 35 = 101. Okey 8 sayılır."],
  },
  {
    title: ["Adding, and penalties", "İşlemek ve cezalar"],
    text: [
      "From the turn after you open, you may add tiles to anyone's runs and groups. Discarding a joker, or a tile that fits a meld on the table, costs 101 unless it is your last tile.",
      "Açtıktan sonraki turdan itibaren herkesin perine taş işleyebilirsin. Okey ya da işlek taş atmanın cezası 101'dir; son taşın cezası olmaz.",
    ],
    picture: picture("Y4", "Y5 Y6 Y7", "Y8"),
    caption: ["The 4 and the 8 both fit this run.", "4 de 8 de bu pere işler."],
  },
  jokers,
  {
    title: ["Scores", "Puanlar"],
    text: [
      "Going out scores -101, and not opening 202. Others score the numbers left in their rack, with 101 for a joker, and twice that if they opened with pairs. All of these double if the finisher threw a joker, again if they opened with pairs, and again if they opened in that turn. Penalties are added last.",
      "Biten -101, açmayan 202 yazar. Diğerleri ellerinde kalan sayıları yazar; okey 101 sayılır, çift açan iki katını yazar. Okey atarak, çiftten ya da elden bitilirse her biri bu puanları ikiye katlar. Cezalar en son eklenir.",
    ],
  },
  {
    title: ["With partners or folding", "Eşli ve katlamalı oyunda"],
    text: [
      "Partners sit opposite and add their scores together. When one goes out, the other's tiles count for nothing. With folding, you must open with more points, or more pairs, than any opponent did.",
      "Eşler karşılıklı oturur ve puanları toplanır. Biri bitince eşinin elindeki taşlar sayılmaz. Katlamalıda rakiplerinin açtığından daha yüksek sayıyla ya da daha çok çiftle açmalısın.",
    ],
  },
  {
    title: ["With joker swaps", "Yerden okey almalı oyunda"],
    text: [
      "From the turn after you open, you may put a tile on a laid joker that stands for it, and take the joker. A group must have four tiles first, and a pair keeps its joker.",
      "Açtıktan sonraki turdan itibaren, yerdeki okeyin yerine geçtiği taşı koyup okeyi alabilirsin. Aynı sayıdan perde önce dört taş olmalıdır; çiftten okey alınmaz.",
    ],
    picture: picture("R7 J R9", "R8"),
    caption: ["The red 8 takes this joker.", "Kırmızı 8 bu okeyi alır."],
  },
];
