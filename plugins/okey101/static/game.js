export const words = {
  title: "101 Okey",
  about: [
    "Open with 101 points or five pairs, then empty your rack. The lowest score wins.",
    "101 sayıyla ya da beş çiftle aç, sonra elini bitir. En düşük puan kazanır.",
  ],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./terms.js");
export const events = () => import("./events.js");
export const rules = () => import("./rules.js");
