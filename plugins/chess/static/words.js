import { tabletopWords } from "./tabletop_words.js";

export const words = {
  ...tabletopWords,
  "piece.k": ["king", "şah"],
  "piece.q": ["queen", "vezir"],
  "piece.r": ["rook", "kale"],
  "piece.b": ["bishop", "fil"],
  "piece.n": ["knight", "at"],
  "piece.p": ["pawn", "piyon"],
  promote: ["Promote to", "Piyon neye terfi etsin?"],
  "mark.checked": ["in check", "tehdit altında"],
  "hint.check": ["Check!", "Şah!"],
  "hint.in_check": ["That piece cannot answer the check.", "O taş şahını kurtaramaz."],
  "refusal.illegal_move": ["The rules do not allow that move.", "Bu hamle kurallara uymuyor."],
  "result.checkmate": ["Checkmate", "Şah mat"],
  "result.stalemate": ["Stalemate", "Pat"],
  "result.insufficient": ["Too few pieces to mate", "Mat için yeterli taş kalmadı"],
  "result.threefold": ["The same position three times", "Aynı konum üç kez tekrarlandı"],
  "result.fifty_move": ["Fifty moves with no capture or pawn move", "Elli hamle boyunca taş alınmadı, piyon sürülmedi"],
};
