import { tabletopWords } from "./tabletop_words.js";

export const draughtsWords = {
  ...tabletopWords,
  "piece.man": ["man", "taş"],
  "piece.king": ["king", "dama"],
  "mark.jumped": ["jumped", "üstünden atlandı"],
  "mark.emptied": ["a piece was taken here", "burada taş alındı"],
  "mark.must-capture": ["must capture", "taş almak zorunda"],
  "hint.capture": ["You must capture.", "Taş almak zorundasın."],
  "hint.most": ["Take the most pieces, with a ringed one.", "Halkalı taşla en çok taşı almalısın."],
  "hint.onward": ["Keep jumping.", "Almaya devam et."],
  "refusal.illegal_move": [
    "That move is not allowed. Take as many pieces as you can.",
    "Bu hamle kurallara uymuyor. Alabileceğin en çok taşı almalısın.",
  ],
  "result.no_pieces": ["Every piece was taken", "Bütün taşlar alındı"],
  "result.blocked": ["No move was left", "Oynayacak hamle kalmadı"],
  "result.threefold": ["The same position three times", "Aynı konum üç kez tekrarlandı"],
  "result.move_limit": ["25 moves each with no advance", "25 hamle boyunca ilerleme olmadı"],
};
