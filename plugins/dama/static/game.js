export const words = {
  title: ["Turkish draughts", "Türk daması"],
  about: [
    "Move forward or sideways, and take every piece. Captures are compulsory.",
    "İleri ya da yana oyna, rakibin bütün taşlarını al. Taş almak zorunludur.",
  ],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./time_controls.js");
export const events = () => import("./move_list.js");
export const rules = () => import("./rules.js");
