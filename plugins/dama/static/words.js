import { draughtsWords } from "./draughts_words.js";

export const words = {
  ...draughtsWords,
  "result.lone_kings": ["One king against one king", "Birer dama kaldı"],
};
