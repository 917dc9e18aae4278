import { draughtsWords } from "./draughts_words.js";

export const words = {
  ...draughtsWords,
  title: ["Turkish draughts", "Türk daması"],
  about: ["Move forward or sideways, and take every piece. Captures are compulsory.", "İleri ya da yana oyna, rakibin bütün taşlarını al. Taş almak zorunludur."],
  "result.lone_kings": ["One king against one king", "Birer dama kaldı"],
};

export const board = () => import("./board.js");
