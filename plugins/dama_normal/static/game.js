export const words = {
  title: ["Draughts", "Normal dama"],
  about: [
    "Move along the diagonals, by Brazilian rules. Captures are compulsory.",
    "Brezilya kurallarıyla çapraz oyna. Taş almak zorunludur.",
  ],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./time_controls.js");
export const events = () => import("./move_list.js");
export const rules = () => import("./rules.js");
