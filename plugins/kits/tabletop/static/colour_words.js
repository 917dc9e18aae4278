// The term `first`, worded as a choice of colour. A game's `terms` module takes these in.

export const colourWords = {
  "terms.first": ["Your colour", "Rengin"],
  "terms.first.me": ["White", "Beyaz"],
  "terms.first.other": ["Black", "Siyah"],
  "terms.opener_first": ["Whoever opened the table plays white.", "Masayı açan beyazla oynar."],
  "terms.opener_later": ["Whoever opened the table plays black.", "Masayı açan siyahla oynar."],
};
