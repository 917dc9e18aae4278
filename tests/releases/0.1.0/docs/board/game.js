// game.js
export const words = {
  title: ["Noughts and crosses", "XOX"],
  about: ["Three in a row wins.", "Üçü yan yana getiren kazanır."],
  cell: ["Cell {number}", "{number}. kare"],
  "refusal.cell_taken": ["That cell is taken.", "O kare dolu."],
  "result.three_in_a_row": ["Three in a row", "Üçü bir sırada"],
  "result.board_full": ["The board is full", "Tahta doldu"],
};
export const board = () => import("./board.js");
