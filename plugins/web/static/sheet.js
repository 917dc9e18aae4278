// The score sheet of a match.

import { h } from "./dom.js";
import { addWords } from "./language.js";
import { must } from "./must.js";
import { cause, isAmong, nameAt, verdict } from "./verdicts.js";

/** @import { Api, BoardState, Child } from "/web/kit.js" */
/** @import { Game } from "./site.js" */

export const words = {
  "sheet.hand": ["Hand", "El"],
  "sheet.start": ["Start", "Başlangıç"],
  "sheet.sum": ["Total", "Toplam"],
  "sheet.playing": ["in play", "oynanıyor"],
};
addWords(words);

/** @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/**
 * Partners count as one, since each of them carries their side's points.
 * @param {number[][]} sides @param {Record<string, number>} totals
 */
export const scorers = (sides, totals) => (sides.length ? sides : Object.keys(totals).map((seat) => [Number(seat)]));

/**
 * @param {Game} game @param {BoardState} state
 */
export function drawSheet(game, { view: { match }, players, position, sides, result }) {
  const { t } = game;
  const { sheet, totals, hand } = must(match);
  const columns = scorers(sides, totals);
  /** @param {number} seat */
  const start = (seat) => sheet.reduce((left, { points }) => left - points[seat], totals[seat]);
  /** @param {Child} label @param {(seat: number) => number} value @param {number[] | null} [winners] */
  const row = (label, value, winners) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      columns.map(([seat]) => h("td", { class: winners?.includes(seat) && "won" }, figure(value(seat)))),
    );
  /** @param {string} text */
  const note = (text) => h("td", { colspan: columns.length }, h("small", {}, text));
  /** @param {Api.MatchesSheetRow} row @param {number} index */
  const finished = ({ points, result: ending }, index) => {
    const ended = { result: ending, players, position: null };
    return h(
      "tbody",
      {},
      row(index + 1, (seat) => points[seat], ending.winners),
      h("tr", { class: "note" }, h("td"), note(`${verdict(ended, t)} · ${cause(ended, t)}`)),
    );
  };
  /** @param {number[]} side */
  const heading = (side) =>
    h(
      "th",
      { scope: "col", class: isAmong(side, position) && "own" },
      side.map((seat) => h("bdi", {}, nameAt(players, seat))),
    );
  return h(
    "table",
    { class: "match-sheet", "aria-label": t("sheet") },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("sheet.hand")), columns.map(heading))),
    columns.some(([seat]) => start(seat)) && h("tbody", {}, row(t("sheet.start"), start)),
    sheet.map(finished),
    !result &&
      sheet.length < hand &&
      h("tbody", {}, h("tr", {}, h("th", { scope: "row" }, hand), note(t("sheet.playing")))),
    h(
      "tfoot",
      {},
      row(t("sheet.sum"), (seat) => totals[seat], result?.winners),
    ),
  );
}
