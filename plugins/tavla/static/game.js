export const words = {
  title: ["Backgammon", "Tavla"],
  about: ["Bring your 15 checkers home and bear them off first.", "15 pulunu evine getir ve rakibinden önce topla."],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./terms.js");
export const events = () => import("./events.js");
export const rules = () => import("./rules.js");
