import { draughtsWords } from "./draughts_words.js";

export const words = {
  ...draughtsWords,
  title: ["Draughts", "Normal dama"],
  about: ["Move along the diagonals, by Brazilian rules. Captures are compulsory.", "Brezilya kurallarıyla çapraz oyna. Taş almak zorunludur."],
};

export const board = () => import("./board.js");
