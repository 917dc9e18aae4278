export const words = {
  title: "Okey",
  about: [
    "Be the first to arrange 14 tiles into runs and groups, or seven pairs.",
    "14 taşını perlere ya da yedi çifte ilk dizen kazanır.",
  ],
};

export const moreWords = () => import("./words.js");
export const board = () => import("./board.js");
export const terms = () => import("./terms.js");
export const events = () => import("./events.js");
export const rules = () => import("./rules.js");
