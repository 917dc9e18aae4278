// The table of a trick-taking game: up to four seats, the trick and the viewer's hand. docs/kits.md describes it.

import { find, h, must, redraw, toast } from "/web/kit.js";
import { cardName, drawCard, idOf, inOrder } from "./cards.js";

/** @import { Api, BoardState, Child, Table } from "/web/kit.js" */

/**
 * @typedef {object} CardParts
 * @property {Api.CardsCard[] | null} hand The viewer's cards, or null for a spectator.
 * @property {Api.CardsCard[] | null} legal Those that may be played now.
 * @property {number[]} counts How many cards each seat holds.
 * @property {Api.CardsPlay[]} trick
 * @property {Api.CardsTrick | null} lastTrick
 * @property {(seat: number) => Child} [tags] What to show by that seat's name.
 * @property {Child} [corner] For the top left corner.
 * @property {Child} [middle] In place of the trick.
 * @property {Child} [footer] In place of the hand.
 * @property {Child} [aside] Beside the table on a large screen.
 * @property {boolean} [asideOpen] On a phone, shows `aside` in place of the seats.
 */

const FINISHED_TRICK_MS = 1500;
/** Clockwise from the viewer. */
const SIDES = ["near", "left", "far", "right"];

export class CardTable {
  /** @type {{state: BoardState<unknown>, parts: CardParts} | undefined} */
  #shown;
  /**
   * The finished trick that is still on show, and the timer that takes it away.
   * @type {Api.CardsTrick | null}
   */
  #finished = null;
  /** @type {number | undefined} */
  #timer;

  /**
   * `play(card)` is called for a legal card that the viewer picks.
   * @param {HTMLElement} root @param {Pick<Table, "t" | "plate" | "signal">} table
   * @param {(card: Api.CardsCard) => unknown} play
   */
  constructor(root, table, play) {
    this.table = table;
    this.play = play;
    this.t = table.t;
    this.element = h("div", { class: "card-table" });
    redraw(root, this.element);
    table.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {BoardState<unknown>} state @param {CardParts} parts */
  show(state, parts) {
    const { lastTrick, trick } = parts;
    // A replay can stop at any step, so there the trick stays until the next is led.
    if (state.at !== null) this.#finished = trick.length ? null : lastTrick;
    else if (!lastTrick) this.#finished = null;
    else if (this.#shown && JSON.stringify(lastTrick) !== JSON.stringify(this.#parts.lastTrick)) {
      this.#finished = lastTrick;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#clearTrick(), FINISHED_TRICK_MS);
    }
    this.#shown = { state, parts };
    this.#draw();
  }

  get #state() {
    return must(this.#shown).state;
  }

  get #parts() {
    return must(this.#shown).parts;
  }

  #clearTrick() {
    if (this.#state.at !== null) return;
    this.#finished = null;
    this.#draw();
  }

  #draw() {
    const { element } = this;
    const { hand, corner, middle, footer, aside, asideOpen } = this.#parts;
    const hadFocus = element.contains(document.activeElement);
    const between = !this.#finished && asideOpen;
    element.classList.toggle("aside-open", Boolean(between));
    redraw(
      element,
      h("div", { class: "corner" }, corner),
      this.#drawOtherTrick(),
      Object.keys(this.#state.players).map((position) => this.#drawSeat(Number(position) - 1)),
      h("div", { class: "middle" }, (!this.#finished && middle) || this.#drawTrick()),
      h("div", { class: "own" }, (!this.#finished && footer) || (hand && this.#drawHand(hand))),
      aside && h("div", { class: "aside" }, aside),
    );
    // A played card takes the focus with it, which would send a keyboard back to the top of the page.
    if (hadFocus && !element.contains(document.activeElement))
      find(element, ".own button")?.focus({ preventScroll: true });
  }

  /** @param {number} seat */
  #sideOf(seat) {
    return SIDES[(seat - ((this.#state.position ?? 1) - 1) + SIDES.length) % SIDES.length];
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return this.#state.players[seat + 1]?.name ?? this.t("someone");
  }

  /** @param {number} seat */
  #drawSeat(seat) {
    const { hand, counts, tags } = this.#parts;
    const [side, count] = [this.#sideOf(seat), counts[seat]];
    return h(
      "div",
      { class: ["side", side] },
      !(hand && side === "near") &&
        h(
          "div",
          { class: "backs", role: "img", "aria-label": this.t("cards", { count }) },
          Array.from({ length: count }, () => h("i")),
        ),
      this.table.plate(seat + 1),
      h("div", { class: "tags" }, tags?.(seat)),
    );
  }

  /** @param {{plays: Api.CardsPlay[], winner?: number}} fields */
  #drawPlays({ plays, winner }) {
    return plays.map(({ seat, card }) =>
      h(
        "div",
        {
          class: ["play", this.#sideOf(seat), seat === winner && "winner"],
          role: "group",
          "aria-label": this.#nameOf(seat),
        },
        drawCard(card, this.t),
      ),
    );
  }

  /** The corner has the trick that the middle does not, so that a player always sees what they must follow. */
  #drawOtherTrick() {
    const { trick, lastTrick } = this.#parts;
    if (!lastTrick) return null;
    const [label, shown] = this.#finished ? [this.t("trick.now"), { plays: trick }] : [this.t("trick.last"), lastTrick];
    return h(
      "div",
      { class: "last", role: "group", "aria-label": label },
      shown.plays.length > 0 && h("small", {}, label),
      h("div", {}, this.#drawPlays(shown)),
    );
  }

  #drawTrick() {
    const finished = this.#finished;
    if (!finished)
      return h(
        "div",
        { class: "trick", role: "group", "aria-label": this.t("trick") },
        this.#drawPlays({ plays: this.#parts.trick }),
      );
    const taken = this.t(finished.winner + 1 === this.#state.position ? "trick.won.mine" : "trick.won", {
      name: this.#nameOf(finished.winner),
    });
    return h(
      "div",
      { class: "trick taken", role: "group", "aria-label": this.t("trick.last"), onclick: () => this.#clearTrick() },
      this.#drawPlays(finished),
      h("strong", { role: "status" }, taken),
    );
  }

  /** @param {Api.CardsCard} card */
  #playCard(card) {
    if (this.#finished) this.#clearTrick();
    this.play(card);
  }

  /** @param {Api.CardsCard[]} hand */
  #drawHand(hand) {
    const { t } = this;
    const legal = this.#state.myTurn ? (this.#parts.legal ?? []).map(idOf) : [];
    return h(
      "div",
      { class: ["hand", legal.length > 0 && "choosing"], role: "group", "aria-label": t("hand") },
      inOrder(hand).map((card) => {
        const allowed = legal.includes(idOf(card));
        const onclick = legal.length > 0 && (() => (allowed ? this.#playCard(card) : toast(t("refusal.illegal_move"))));
        return h(
          "button",
          {
            type: "button",
            "data-key": idOf(card),
            "aria-label": cardName(card, t),
            "aria-disabled": !allowed,
            tabindex: legal.length && !allowed ? -1 : 0,
            onclick,
          },
          drawCard(card, t),
        );
      }),
    );
  }
}
