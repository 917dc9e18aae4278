// The score sheet.

import { h } from "/web/kit.js";
import { points } from "./points.js";

/** @import { Attributes, BoardState, Child, Falsy, Translate } from "/web/kit.js" */
/** @import { View } from "./board.js" */

const SEATS = [0, 1, 2, 3];

/** @param {BoardState<View>} state @param {Translate} t */
export function drawSheet({ view, players }, t) {
  /** @param {number} seat */
  const nameOf = (seat) => players[seat + 1]?.name ?? t("someone");
  /** @param {Child} label @param {(seat: number) => Child} cell @param {Attributes} [attributes] */
  const row = (label, cell, attributes) => h("tr", attributes, h("th", { scope: "row" }, label), SEATS.map(cell));
  /** @param {number} value @param {string | Falsy} kind @param {string | false} [note] */
  const score = (value, kind, note) =>
    h("td", { class: [value < 0 && "short", kind] }, points(value), note && h("small", {}, note));
  /** @param {unknown} _ @param {number} index */
  const round = (_, index) => {
    const now = index + 1 === view.round;
    /** @param {number} seat */
    const tally = (seat) => now && view.bids[seat] !== null && `${view.tricks[seat]} / ${view.bids[seat]}`;
    return row(
      index + 1,
      (seat) =>
        view.scores[index]
          ? score(view.scores[index][seat], null, tally(seat))
          : h("td", { class: "muted-cell" }, tally(seat)),
      { class: now && "now" },
    );
  };
  /** @param {number} seat */
  const leads = (seat) => view.scores.length > 0 && view.totals[seat] === Math.max(...view.totals);
  return [
    h(
      "table",
      {},
      h("caption", {}, t("sheet")),
      h(
        "thead",
        {},
        row(t("sheet.round"), (seat) => h("th", { scope: "col", title: nameOf(seat) }, h("bdi", {}, nameOf(seat)))),
      ),
      h("tbody", {}, Array.from({ length: view.rounds }, round)),
      h(
        "tfoot",
        {},
        row(t("sheet.total"), (seat) => score(view.totals[seat], leads(seat) && "leader")),
      ),
    ),
    h("small", {}, t("sheet.rule")),
  ];
}
