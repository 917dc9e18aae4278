export const words = {
  title: ["Chess", "Satranç"],
  about: ["Checkmate the other king before your clock runs out.", "Süren bitmeden rakibin şahını mat et."],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./time_controls.js");
export const events = () => import("./events.js");
export const rules = () => import("./rules.js");
