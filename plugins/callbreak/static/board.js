// Call Break, at a voice table or in a room. A room's view also has `ready`.

import { button, countdown, h, redraw, toast } from "/web/kit.js";
import { cardName, drawCard, idOf, inOrder } from "./cards.js";
import { points } from "./points.js";

/** Seats go clockwise on screen, so that play goes the other way. */
const SIDES = ["near", "left", "far", "right"];
const SEATS = [0, 1, 2, 3];
// A voice table lists its own bids. The rooms' socket has no way to tell of another limit.
const USUAL_BIDS = [1, 2, 3, 4, 5, 6, 7, 8];

export const turn = (view) => (view.turn === null ? null : view.turn + 1);

export function mount(root, table) {
  const { t, store } = table;
  const surface = h("div", { class: "surface" });
  const own = h("div", { class: "own" });
  const sheet = h("div", { class: "card sheet" });
  const whole = h("div", { class: "callbreak" }, surface, own, sheet);
  let state;
  let bids = USUAL_BIDS;

  const sideOf = (seat) => SIDES[(seat - ((state.position ?? 1) - 1) + SEATS.length) % SEATS.length];
  const nameOf = (seat) => state.players[seat + 1]?.name ?? t("someone");

  function drawSeat(seat) {
    const { view } = state;
    const [bid, tricks, count] = [view.bids[seat], view.tricks[seat], view.handCounts[seat]];
    return h("div", { class: ["side", sideOf(seat)] },
      !(view.hand && seat === view.seat) && h("div", { class: "backs", role: "img", "aria-label": t("cards", { count }) }, Array.from({ length: count }, () => h("i"))),
      table.plate(seat + 1),
      h("div", { class: "tags" },
        bid !== null && h("b", { class: ["tally", tricks >= bid && "made"], role: "img", "aria-label": t("tally", { tricks, bid }), title: t("tally", { tricks, bid }) }, `${tricks} / ${bid}`),
        view.phase === "roundOver" && view.ready?.[seat] ? h("small", {}, t("ready.tag")) : seat === view.dealer && h("small", {}, t("dealer"))));
  }

  const drawPlays = (plays, winner) => plays.map(({ seat, card }) =>
    h("div", { class: ["play", sideOf(seat), seat === winner && "winner"], role: "group", "aria-label": nameOf(seat) }, drawCard(card, t)));

  /** A finished trick stays on the surface until the next is led. */
  function drawMiddle() {
    const { view: { phase, trick, lastTrick }, myTurn } = state;
    if (phase === "bidding" && myTurn) {
      const offer = (bid) => button(bid, () => table.act({ type: "bid", bid }), { class: "primary", "aria-label": t("bid", { bid }) });
      return h("div", { class: "bids", role: "group", "aria-label": t("bid.ask") }, h("strong", {}, t("bid.ask")), bids.map(offer));
    }
    if (trick.length || !lastTrick) return h("div", { class: "trick", role: "group", "aria-label": t("trick") }, drawPlays(trick));
    return h("div", { class: "trick taken", role: "group", "aria-label": t("trick.won", { name: nameOf(lastTrick.winner) }) }, drawPlays(lastTrick.plays, lastTrick.winner));
  }

  function drawHand() {
    const { view, myTurn } = state;
    const choosing = myTurn && view.phase === "playing";
    const legal = view.legal.map(idOf);
    return h("div", { class: ["hand", choosing && "choosing"], role: "group", "aria-label": t("hand") }, inOrder(view.hand).map((card) => {
      const allowed = choosing && legal.includes(idOf(card));
      const onclick = choosing && (() => (allowed ? table.act({ type: "play", card }) : toast(t("refusal.illegal_move"))));
      return h("button", { type: "button", "data-key": idOf(card), "aria-label": cardName(card, t), "aria-disabled": !allowed, tabindex: choosing && !allowed ? -1 : 0, onclick }, drawCard(card, t));
    }));
  }

  function drawReady() {
    const { view, playing, at } = state;
    const ready = view.ready?.[view.seat] ?? store.get("ready") === view.round;
    const beReady = async () => {
      if (!(await table.act({ type: "ready" }))) return;
      store.set("ready", view.round);
      draw();
    };
    return h("div", { class: "row between-rounds" },
      playing && (ready ? h("span", {}, t("ready.waiting")) : button(t("ready"), beReady, { class: "primary" })),
      at === null && view.deadline_at && h("span", {}, t("ready.next"), countdown({ until: Date.parse(view.deadline_at) })));
  }

  function drawSheet() {
    const { view } = state;
    const row = (label, cell, attributes) => h("tr", attributes, h("th", { scope: "row" }, label), SEATS.map(cell));
    const score = (value, ...classes) => h("td", { class: [value < 0 && "short", ...classes] }, points(value));
    const round = (_, index) => {
      const now = index + 1 === view.round;
      const tally = (seat) => now && view.bids[seat] !== null && `${view.tricks[seat]} / ${view.bids[seat]}`;
      return row(index + 1, (seat) => (view.scores[index] ? score(view.scores[index][seat]) : h("td", { class: "muted-cell" }, tally(seat))), { class: now && "now" });
    };
    const leads = (seat) => view.scores.length > 0 && view.totals[seat] === Math.max(...view.totals);
    return [
      h("table", {},
        h("caption", {}, t("sheet")),
        h("thead", {}, row(t("sheet.round"), (seat) => h("th", { scope: "col", title: nameOf(seat) }, h("bdi", {}, nameOf(seat))))),
        h("tbody", {}, Array.from({ length: view.rounds }, round)),
        h("tfoot", {}, row(t("sheet.total"), (seat) => score(view.totals[seat], leads(seat) && "leader")))),
      h("small", {}, t("sheet.rule")),
    ];
  }

  function draw() {
    const { view, myTurn } = state;
    const { phase, lastTrick } = view;
    const hadFocus = whole.contains(document.activeElement);
    whole.dataset.phase = phase;
    redraw(surface,
      h("div", { class: "round" }, h("strong", {}, t("round", view)), h("small", {}, t("trumps"))),
      lastTrick && h("div", { class: "last", role: "group", "aria-label": t("trick.last") }, h("small", {}, t("trick.last")), h("div", {}, drawPlays(lastTrick.plays, lastTrick.winner))),
      SEATS.map(drawSeat), drawMiddle());
    redraw(own, phase === "roundOver" ? drawReady() : view.hand?.length > 0 && drawHand());
    redraw(sheet, drawSheet());
    if (phase === "roundOver") table.hint(t("hint.over", view));
    else if (myTurn) table.hint(t(phase === "bidding" ? "hint.bid" : view.trick.length ? "hint.follow" : "hint.lead"));
    // A played card takes the focus with it, which would send a keyboard back to the top of the page.
    if (hadFocus && !whole.contains(document.activeElement)) own.querySelector("button")?.focus({ preventScroll: true });
  }

  async function askBids() {
    const listed = (await table.actions()).filter(({ type }) => type === "bid").map(({ bid }) => bid);
    if (!listed.length || listed.length === bids.length) return;
    bids = listed;
    draw();
  }

  redraw(root, whole);
  return (next) => {
    state = next;
    draw();
    if (state.myTurn && state.view.phase === "bidding") askBids();
  };
}
