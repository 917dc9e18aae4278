// Call Break, at a voice table or in a room. A room's view also has `ready`.

import { button, countdown, dialog, h, redraw } from "/web/kit.js";
import { CardTable } from "./card_table.js";
import { drawSheet } from "./sheet.js";

/** @import { Api, BoardState, Mount } from "/web/kit.js" */

/** @typedef {Omit<Api.CallbreakView, "game"> & {ready?: boolean[]}} View */
/** @typedef {Api.CallbreakMakeBid | Api.CallbreakPlayCard | Api.CallbreakBeReady} Action */

// A voice table lists its own bids. The rooms' socket has no way to tell of another limit.
const USUAL_BIDS = [1, 2, 3, 4, 5, 6, 7, 8];
const SHEET_ICON = "M4 4h16v16H4zM4 9h16M4 15h16M10 4v16";

/** @param {View} view */
export const turn = (view) => (view.turn === null ? null : view.turn + 1);

/** @type {Mount<View, Action, {ready: string}>} */
export function mount(root, table) {
  const { t, store } = table;
  const cards = new CardTable(root, table, (card) => table.act({ type: "play", card }));
  const sheetInDialog = h("div", { class: "sheet" });
  /** @type {BoardState<View>} */
  let state;
  let bids = USUAL_BIDS;

  /** @param {number} seat */
  function drawTags(seat) {
    const { view } = state;
    const [bid, tricks] = [view.bids[seat], view.tricks[seat]];
    return [
      bid !== null &&
        h(
          "b",
          {
            class: ["tally", tricks >= bid && "made"],
            role: "img",
            "aria-label": t("tally", { tricks, bid }),
            title: t("tally", { tricks, bid }),
          },
          `${tricks} / ${bid}`,
        ),
      view.phase === "roundOver" && view.ready?.[seat]
        ? h("small", {}, t("ready.tag"))
        : seat === view.dealer && h("small", {}, t("dealer")),
    ];
  }

  function drawBids() {
    /** @param {number} bid */
    const offer = (bid) =>
      button(bid, () => table.act({ type: "bid", bid }), { class: "primary", "aria-label": t("bid", { bid }) });
    return h(
      "div",
      { class: "bids", role: "group", "aria-label": t("bid.ask"), style: { "--rows": Math.ceil(bids.length / 4) } },
      h("strong", {}, t("bid.ask")),
      bids.map(offer),
    );
  }

  function drawReady() {
    const { view, playing, at } = state;
    // A voice table's view does not say who is ready, so the board remembers it for these scores.
    const round = JSON.stringify(view.scores);
    const ready = view.ready?.[view.seat ?? -1] ?? store.get("ready") === round;
    const beReady = async () => {
      if (!(await table.act({ type: "ready" }))) return;
      store.set("ready", round);
      draw();
    };
    return h(
      "div",
      { class: "row between-rounds" },
      playing && (ready ? h("span", {}, t("ready.waiting")) : button(t("ready"), beReady, { class: "primary" })),
      at === null &&
        view.deadline_at &&
        h("span", {}, t("ready.next"), " ", countdown({ until: Date.parse(view.deadline_at) })),
    );
  }

  function draw() {
    const { view, myTurn } = state;
    const { phase } = view;
    cards.show(state, {
      hand: view.hand,
      legal: view.legal,
      counts: view.handCounts,
      trick: view.trick,
      lastTrick: view.lastTrick,
      tags: drawTags,
      corner: [h("strong", {}, t("round", view)), h("small", {}, t("trumps"))],
      middle: phase === "bidding" && myTurn && drawBids(),
      footer: phase === "roundOver" && drawReady(),
      aside: h("div", { class: "card sheet" }, drawSheet(state, t)),
      asideOpen: phase === "roundOver" || phase === "gameOver",
    });
    redraw(sheetInDialog, drawSheet(state, t));
    if (phase === "roundOver") table.hint(t("hint.over", view));
    else if (state.events.some(({ key }) => key === "redeal")) table.hint(t("hint.redeal"));
    else if (myTurn) table.hint(t(phase === "bidding" ? "hint.bid" : view.trick.length ? "hint.follow" : "hint.lead"));
  }

  async function askBids() {
    const listed = (await table.actions()).flatMap((action) => (action.type === "bid" ? action.bid : []));
    if (!listed.length || listed.join() === bids.join()) return;
    bids = listed;
    draw();
  }

  table.tool(t("sheet"), SHEET_ICON, () => dialog(t("sheet"), sheetInDialog));
  return (next) => {
    state = next;
    draw();
    if (state.myTurn && state.view.phase === "bidding") askBids();
  };
}
