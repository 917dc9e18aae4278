// The score sheet of a match.

import { h } from "./dom.js";
import { addWords } from "./language.js";
import { cause, nameAt, verdict } from "./verdicts.js";

export const words = {
  "sheet.hand": ["Hand", "El"],
  "sheet.start": ["Start", "Başlangıç"],
  "sheet.sum": ["Total", "Toplam"],
  "sheet.playing": ["in play", "oynanıyor"],
};
addWords(words);

const figure = (number) => String(number).replace("-", "−");

/** Partners share a column, since each of them carries their side's points. */
export function drawSheet(game, { view: { match }, players, position, sides, result }) {
  const { t } = game;
  const { sheet, totals, hand } = match;
  const columns = sides.length ? sides : Object.keys(totals).map((seat) => [Number(seat)]);
  const start = (seat) => sheet.reduce((left, { points }) => left - points[seat], totals[seat]);
  const row = (label, value, winners) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      columns.map(([seat]) => h("td", { class: winners?.includes(seat) && "won" }, figure(value(seat)))),
    );
  const note = (text) => h("td", { colspan: columns.length }, h("small", {}, text));
  const finished = ({ points, result: ending }, index) => {
    const ended = { result: ending, players, position: null };
    return h(
      "tbody",
      {},
      row(index + 1, (seat) => points[seat], ending.winners),
      h("tr", { class: "note" }, h("td"), note(`${verdict(ended, t)} · ${cause(ended, t)}`)),
    );
  };
  const heading = (side) =>
    h("th", { scope: "col", class: side.includes(position) && "own" }, side.map((seat) => h("bdi", {}, nameAt(players, seat))));
  return h(
    "table",
    { class: "match-sheet", "aria-label": t("sheet") },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("sheet.hand")), columns.map(heading))),
    columns.some(([seat]) => start(seat)) && h("tbody", {}, row(t("sheet.start"), start)),
    sheet.map(finished),
    !result && sheet.length < hand && h("tbody", {}, h("tr", {}, h("th", { scope: "row" }, hand), note(t("sheet.playing")))),
    h("tfoot", {}, row(t("sheet.sum"), (seat) => totals[seat], result?.winners)),
  );
}
