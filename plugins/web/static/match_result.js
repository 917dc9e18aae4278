// The totals of a match that has ended. They lie over the board, which knows only the last hand.

import { h } from "./dom.js";
import { addWords } from "./language.js";
import { must } from "./must.js";
import { figure, scorers } from "./sheet.js";
import { isAmong, namesAt } from "./verdicts.js";
import { button } from "./widgets.js";

/** @import { BoardState, Translate } from "/web/kit.js" */

export const words = {
  "match.totals": ["Totals of the match", "Maçın toplam puanları"],
  "match.table": ["Show the table", "Masayı göster"],
};
addWords(words);

/**
 * The boards from which the reader has put the card away.
 * @type {WeakSet<Element>}
 */
const uncovered = new WeakSet();

/**
 * With no result, as when a viewer steps back from the end, the card goes.
 * @param {HTMLElement} area @param {BoardState} state @param {Translate} t
 */
export function drawMatchResult(area, state, t) {
  const { view, players, sides, result } = state;
  const board = /** @type {HTMLElement} */ (area.querySelector(".board"));
  const { totals, sheet } = must(view.match);
  area.querySelector(".match-result")?.remove();
  board.inert = result !== null && sheet.length > 0 && !uncovered.has(board);
  if (!result || !board.inert) return;
  /** @param {number[]} side */
  const place = ([seat]) => result.places?.[seat] ?? (isAmong(result.winners, seat) ? 1 : 2);
  /** @param {number[]} side */
  const row = (side) =>
    h(
      "tr",
      { class: isAmong(result.winners, side[0]) && "won" },
      h("th", { scope: "row" }, h("bdi", {}, namesAt(players, side))),
      h("td", {}, figure(totals[side[0]])),
    );
  const ranked = scorers(sides, totals).toSorted((one, other) => place(one) - place(other));
  function uncover() {
    uncovered.add(board);
    drawMatchResult(area, state, t);
    board.focus({ preventScroll: true });
  }
  area.append(
    h(
      "div",
      { class: "card match-result" },
      h("table", {}, h("caption", {}, t("match.totals")), h("tbody", {}, ranked.map(row))),
      button(t("match.table"), uncover, { class: "small" }),
    ),
  );
}
