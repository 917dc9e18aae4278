import { tileWords } from "./tile_words.js";

export const words = {
  ...tileWords,
  finish: ["Finish", "Bitir"],
  "finish.ask": ["Your rack is complete. Finish by throwing the {tile}?", "Elin tamam, {tile} atıp bitiyor musun?"],
  "finish.other": ["Throwing the {tile} does not finish.", "Seçtiğin taşla ({tile}) el bitmiyor."],
  show: ["Show", "Göster"],
  "show.twin": ["Show the indicator's twin", "Göstergenin eşini göster"],
  shown: ["Indicator", "Gösterge"],
  "winning.hand": ["The winning hand", "Biten el"],
  "hint.show": ["You have the indicator's twin: show it first", "Göstergenin eşi sende: önce göster"],
  "hint.discard": ["Choose a tile and discard it", "Bir taş seçip at"],
  "hint.finish": ["Your rack is complete: finish!", "Elin tamam: bitir!"],
  "fault.incomplete": ["Your rack is not complete yet.", "Elin henüz tamam değil."],
  "fault.not_a_set": ["Not a run, group or pair: {tiles}.", "Bunlar per ya da çift değil: {tiles}."],
  "fault.left_out": [
    "Only one tile may be left out, to throw. In no set: {tiles}.",
    "Yalnız atacağın taş açıkta kalabilir. Açıkta kalanlar: {tiles}.",
  ],
  "fault.mixed": [
    "Pairs count only if all seven sets are pairs.",
    "Çiftten bitmek için yedi çift gerekir; perle çift karışmaz.",
  ],
  "fault.none_spare": [
    "One tile must be left to throw, with the other 14 in sets.",
    "14 taş perlerde olmalı, atmak için de bir taş kalmalı.",
  ],
  "refusal.invalid_meld": [
    "Those 14 tiles are not all in runs and groups, or all in pairs.",
    "Bu 14 taşın hepsi perlerde ya da hepsi çiftlerde olmalı.",
  ],
  "result.finish": ["Finished the hand", "El bitti"],
  "result.pile_empty": ["The pile ran out", "Destede taş kalmadı"],
  "result.move_limit": ["1000 turns with no finish", "1000 hamlede biten olmadı"],
  "finish.normal": ["With runs and groups", "Perlerle"],
  "finish.pairs": ["With seven pairs", "Yedi çiftle"],
};
