export const words = {
  title: "Call Break",
  about: ["Bid your tricks, then win them. Spades are trumps.", "Kaç el alacağını söyle, sonra al. Koz maçadır."],
  lobby: ["Quick match, room codes, no account", "Hızlı eşleşme, oda kodu, hesapsız"],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const lobby = () => import("./lobby.js");
export const terms = () => import("./terms.js");
export const events = () => import("./events.js");
export const rules = () => import("./rules.js");
