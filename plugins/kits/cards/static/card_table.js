// The table of a trick-taking game: up to four seats, the trick and the viewer's hand. docs/kits.md describes it.

import { h, redraw, toast } from "/web/kit.js";
import { cardName, drawCard, idOf, inOrder } from "./cards.js";

const FINISHED_TRICK_MS = 1500;
/** Clockwise from the viewer. */
const SIDES = ["near", "left", "far", "right"];

export class CardTable {
  #state;
  #parts;
  /** The finished trick that is still on show, and the timer that takes it away. */
  #finished = null;
  #timer;

  /** `play(card)` is called for a legal card that the viewer picks. */
  constructor(root, table, play) {
    Object.assign(this, { table, play, t: table.t });
    this.element = h("div", { class: "card-table" });
    redraw(root, this.element);
    table.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  show(state, parts) {
    const { lastTrick, trick } = parts;
    // A replay can stop at any step, so there the trick stays until the next is led.
    if (state.at !== null) this.#finished = trick.length ? null : lastTrick;
    else if (this.#parts && lastTrick && JSON.stringify(lastTrick) !== JSON.stringify(this.#parts.lastTrick)) {
      this.#finished = lastTrick;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#clearTrick(), FINISHED_TRICK_MS);
    }
    [this.#state, this.#parts] = [state, parts];
    this.#draw();
  }

  #clearTrick() {
    if (this.#state.at !== null) return;
    this.#finished = null;
    this.#draw();
  }

  #draw() {
    const { t, element } = this;
    const { hand, lastTrick, corner, middle, footer, aside, asideOpen } = this.#parts;
    const hadFocus = element.contains(document.activeElement);
    const between = !this.#finished && asideOpen;
    element.classList.toggle("aside-open", Boolean(between));
    redraw(element,
      h("div", { class: "corner" }, corner),
      lastTrick && h("div", { class: "last", role: "group", "aria-label": t("trick.last") }, h("small", {}, t("trick.last")), h("div", {}, this.#drawPlays(lastTrick))),
      Object.keys(this.#state.players).map((position) => this.#drawSeat(position - 1)),
      h("div", { class: "middle" }, (!this.#finished && middle) || this.#drawTrick()),
      h("div", { class: "own" }, (!this.#finished && footer) || (hand && this.#drawHand())),
      aside && h("div", { class: "aside" }, aside));
    // A played card takes the focus with it, which would send a keyboard back to the top of the page.
    if (hadFocus && !element.contains(document.activeElement)) element.querySelector(".own button")?.focus({ preventScroll: true });
  }

  #sideOf(seat) {
    return SIDES[(seat - ((this.#state.position ?? 1) - 1) + SIDES.length) % SIDES.length];
  }

  #nameOf(seat) {
    return this.#state.players[seat + 1]?.name ?? this.t("someone");
  }

  #drawSeat(seat) {
    const { hand, counts, tags } = this.#parts;
    const [side, count] = [this.#sideOf(seat), counts[seat]];
    return h("div", { class: ["side", side] },
      !(hand && side === "near") && h("div", { class: "backs", role: "img", "aria-label": this.t("cards", { count }) }, Array.from({ length: count }, () => h("i"))),
      this.table.plate(seat + 1),
      h("div", { class: "tags" }, tags?.(seat)));
  }

  #drawPlays({ plays, winner }) {
    return plays.map(({ seat, card }) =>
      h("div", { class: ["play", this.#sideOf(seat), seat === winner && "winner"], role: "group", "aria-label": this.#nameOf(seat) }, drawCard(card, this.t)));
  }

  #drawTrick() {
    const finished = this.#finished;
    if (!finished) return h("div", { class: "trick", role: "group", "aria-label": this.t("trick") }, this.#drawPlays({ plays: this.#parts.trick }));
    const taken = this.t(finished.winner + 1 === this.#state.position ? "trick.won.mine" : "trick.won", { name: this.#nameOf(finished.winner) });
    return h("div", { class: "trick taken", role: "group", "aria-label": this.t("trick"), onclick: () => this.#clearTrick() },
      this.#drawPlays(finished), h("strong", { role: "status" }, taken));
  }

  /** No card can be played while a finished trick hides the one in progress. */
  #drawHand() {
    const { t } = this;
    const legal = this.#state.myTurn && !this.#finished ? this.#parts.legal.map(idOf) : [];
    return h("div", { class: ["hand", legal.length > 0 && "choosing"], role: "group", "aria-label": t("hand") }, inOrder(this.#parts.hand).map((card) => {
      const allowed = legal.includes(idOf(card));
      const onclick = legal.length > 0 && (() => (allowed ? this.play(card) : toast(t("refusal.illegal_move"))));
      return h("button", { type: "button", "data-key": idOf(card), "aria-label": cardName(card, t), "aria-disabled": !allowed, tabindex: legal.length && !allowed ? -1 : 0, onclick }, drawCard(card, t));
    }));
  }
}
