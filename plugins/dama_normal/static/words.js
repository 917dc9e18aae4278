export { draughtsWords as words } from "./draughts_words.js";
