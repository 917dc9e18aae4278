// The table of either okey: four players, their discards, the pile and the viewer's rack.

import { dialog, h, must, redraw, toast } from "/web/kit.js";
import { allowDragging } from "./drag.js";
import { drawTile, tileName, tilesUnder } from "./faces.js";
import { Rack } from "./rack.js";

/** @import { Api, BoardState, Child, Falsy, Table } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { Looks, RackRules } from "./rack.js" */

/** @typedef {Pick<Api.OkeyView | Api.Okey101View, keyof Api.OkeyView & keyof Api.Okey101View>} TileView */

/**
 * @typedef {object} TileParts
 * @property {string | Falsy} hint
 * @property {(position: number) => Child} tags
 * @property {Child} [middle]
 * @property {Child} [controls]
 * @property {Child} [indicator]
 * @property {Tile | null} [lifted]
 */

/** In the order of play, from the viewer. Each throws to the corner on their right. */
const SIDES = ["near", "right", "far", "left"];

/**
 * A game extends this with `take()`, `discard(tile)` and `render()`, which calls `show`.
 * @template {TileView} View
 * @template Action
 */
export class TileBoard {
  /** @type {Record<string, Tile>} */
  tiles = {};
  /**
   * The legal actions, once `askActions` has them.
   * @type {(Action | Api.TilesDraw)[] | null}
   */
  listed = null;
  /** @type {BoardState<View> | undefined} */
  #state;

  /** @param {HTMLElement} root @param {Table<Action | Api.TilesDraw>} table @param {RackRules} rules */
  constructor(root, table, rules) {
    this.table = table;
    this.t = table.t;
    this.rack = new Rack(table, rules, { changed: () => this.refresh(), discard: (tile) => this.#throw(tile) });
    this.surface = h("div", { class: "surface" });
    this.controls = h("div", { class: "controls" });
    const keys = h("p", { id: "rack-keys" }, this.t("rack.keys"));
    const whole = h(
      "div",
      { class: "okey", style: { "--slots": rules.width } },
      this.surface,
      this.rack.element,
      keys,
      this.controls,
    );
    redraw(root, whole);
    allowDragging(whole, {
      dragStart: ({ dataset: { slot } }) => slot && this.rack.choose(this.rack.tileAt(Number(slot))),
      drop: (source, target) => this.#drop(source.dataset, target.dataset),
      signal: table.signal,
    });
  }

  /** @param {BoardState<View>} state */
  update(state) {
    if (state.view.indicator !== this.#state?.view.indicator) this.tiles = tilesUnder(state.view.indicator);
    this.#state = state;
    this.listed = null;
    this.refresh();
  }

  /** Take the discard that is offered. */
  take() {}

  /** @param {Tile} _tile */
  discard(_tile) {}

  /**
   * A tile of the rack was dropped on something of the game's own.
   * @param {DOMStringMap} _target @param {Tile} _tile
   */
  dropOn(_target, _tile) {}

  render() {}

  get state() {
    return must(this.#state);
  }

  get view() {
    return this.state.view;
  }

  refresh() {
    if (this.view.rack) this.rack.hold(this.held, this.holdsExtra);
    const hadFocus = this.surface.contains(document.activeElement);
    this.render();
    // A used button takes the focus with it, which would send a keyboard back to the top of the page.
    if (hadFocus && document.activeElement === document.body) this.rack.focus();
  }

  get held() {
    return this.tilesOf(this.view.rack ?? []);
  }

  get mayDraw() {
    return this.state.myTurn && this.view.phase === "draw";
  }

  get mayDiscard() {
    return this.state.myTurn && this.view.phase !== "draw";
  }

  get holdsExtra() {
    return this.mayDiscard;
  }

  /** The discard that the viewer could take. */
  get offered() {
    return this.tiles[must(this.view.discards[this.#positionAt(3) - 1].at(-1))];
  }

  /** Why the viewer cannot play a tile from the rack now. */
  get refusal() {
    return this.t(
      this.state.result ? "refusal.game_over" : this.mayDraw ? "refusal.wrong_phase" : "refusal.not_your_turn",
    );
  }

  /** @param {string[]} tokens */
  tilesOf(tokens) {
    return tokens.map((token) => this.tiles[token]);
  }

  /** @param {number} position */
  nameAt(position) {
    return this.state.players[position]?.name ?? this.t("someone");
  }

  /** Ask the server for the legal actions, and render again once they are in `listed`. */
  async askActions() {
    const { state } = this;
    const actions = await this.table.actions();
    if (this.state !== state || !actions.length) return;
    this.listed = actions;
    this.refresh();
  }

  draw() {
    return this.table.act({ type: "draw", from: "pile" });
  }

  /**
   * A button for the row under the rack. It uses `aria-disabled`, so that it keeps the focus.
   * @param {string} key @param {boolean} usable @param {() => unknown} work @param {string | Falsy} [kind]
   */
  control(key, usable, work, kind) {
    return h(
      "button",
      {
        type: "button",
        class: ["button", "small", kind],
        "data-key": key,
        "aria-disabled": !usable,
        onclick: usable && work,
      },
      this.t(key),
    );
  }

  /**
   * `tags(position)` go by a name and `middle` between the players. `controls` go under the rack, and `indicator` in place of that tile.
   * @param {TileParts & Looks} parts
   */
  show({ hint, tags, middle, controls, indicator, lifted, ...looks }) {
    const { rack, view, state } = this;
    redraw(
      this.surface,
      SIDES.map((side, step) => this.#seat(side, this.#positionAt(step), tags)),
      this.#stock(indicator),
      middle,
      [2, 1, 3, 0].map((step) => this.#discards(step, lifted)),
    );
    this.table.hint(state.myTurn ? hint : "");
    rack.element.hidden = !view.rack;
    if (view.rack) rack.draw(looks);
    const discard =
      !lifted &&
      this.control(
        "discard",
        this.mayDiscard,
        () => this.#throw(rack.chosen),
        rack.chosen && this.mayDiscard && "primary",
      );
    redraw(
      this.controls,
      state.playing && this.#sorting(),
      h("div", { class: "moves" }, controls, state.playing && discard),
    );
  }

  #sorting() {
    const { rack, t } = this;
    /** @param {string} key @param {number} step @param {string} arrow */
    const nudge = (key, step, arrow) =>
      h(
        "button",
        {
          type: "button",
          class: "button small nudge",
          "data-key": key,
          "aria-label": t(key),
          "aria-disabled": !rack.chosen,
          onclick: rack.chosen && (() => rack.nudge(step)),
        },
        arrow,
      );
    return h(
      "div",
      { class: "sorting" },
      this.control("sort.runs", true, () => rack.sortRuns()),
      this.control("sort.pairs", true, () => rack.sortPairs()),
      nudge("rack.left", -1, "‹"),
      nudge("rack.right", 1, "›"),
    );
  }

  /** @param {number} step */
  #positionAt(step) {
    return (((this.state.position ?? 1) - 1 + step) % SIDES.length) + 1;
  }

  /** @param {Tile | null} tile */
  #throw(tile) {
    if (!tile) toast(this.t("discard.which"));
    else if (!this.mayDiscard) toast(this.refusal);
    else this.discard(tile);
  }

  /** @param {DOMStringMap} source @param {DOMStringMap} target */
  #drop(source, target) {
    const { rack } = this;
    if (!source.slot) {
      if (!target.slot || !this.mayDraw) return;
      rack.dropSlot = Number(target.slot);
      if (source.drag === "pile") this.draw();
      else this.take();
    } else if (target.slot) rack.move(Number(source.slot), Number(target.slot));
    else if (target.drop === "discard") this.#throw(rack.tileAt(Number(source.slot)));
    else if (rack.chosen) this.dropOn(target, rack.chosen);
  }

  /** @param {string} side @param {number} position @param {TileParts["tags"]} tags */
  #seat(side, position, tags) {
    const count = this.view.rack_counts[position - 1];
    const faceDown = !(side === "near" && this.view.rack);
    const badge =
      faceDown && h("b", { class: "tile-count", role: "img", "aria-label": this.t("tiles", { count }) }, count);
    const backs =
      faceDown &&
      h(
        "div",
        { class: "backs" },
        Array.from({ length: count }, () => h("i")),
      );
    return h(
      "div",
      { class: ["side", side] },
      this.table.plate(position, badge),
      backs,
      h("div", { class: "tags" }, tags(position)),
    );
  }

  /** @param {Child} indicator */
  #stock(indicator) {
    const { t, view, mayDraw } = this;
    const count = view.pile_count;
    /** @param {string} key @param {...Child} children */
    const labelled = (key, ...children) => h("div", { class: key }, children, h("small", {}, t(key)));
    const joker = must(Object.values(this.tiles).find((tile) => tile.joker));
    return h(
      "div",
      { class: "stock" },
      labelled(
        "pile",
        h(
          "button",
          {
            type: "button",
            class: ["spot", mayDraw && "available"],
            "data-key": "pile",
            "data-drag": mayDraw && "pile",
            "aria-label": t(mayDraw ? "pile.draw" : "pile.count", { count }),
            "aria-disabled": !mayDraw,
            onclick: mayDraw && (() => this.draw()),
          },
          h("span", { class: ["tile", "face-down", !count && "gone"] }, h("b", {}, count)),
        ),
      ),
      labelled("indicator", indicator || drawTile(this.tiles[view.indicator], t)),
      labelled("joker", drawTile(joker, t)),
    );
  }

  /**
   * `lifted` is a tile that the viewer has picked up but not yet taken.
   * @param {number} step @param {Tile | null} [lifted]
   */
  #discards(step, lifted) {
    const {
      t,
      rack: { chosen },
    } = this;
    const position = this.#positionAt(step);
    const thrown = this.tilesOf(this.view.discards[position - 1]).filter((tile) => tile !== lifted);
    const title = t("discards", { name: this.nameAt(position) });
    const browse = () =>
      dialog(
        title,
        h("div", { class: "thrown" }, thrown.length ? thrown.map((tile) => drawTile(tile, t)) : t("discards.none")),
      ).classList.add("lasting");
    const taking = step === 3 && this.mayDraw && !lifted;
    const throwing = step === 0 && this.mayDiscard;
    let [label, onclick] = [thrown.length ? `${title}: ${tileName(must(thrown.at(-1)), t)}` : title, browse];
    if (taking) [label, onclick] = [t("take.tile", { tile: tileName(this.offered, t) }), () => this.take()];
    if (throwing && chosen)
      [label, onclick] = [t("discard.tile", { tile: tileName(chosen, t) }), () => this.#throw(chosen)];
    return h(
      "div",
      { class: ["corner", `of-${SIDES[step]}`], "data-drop": step === 0 && "discard" },
      h(
        "button",
        {
          type: "button",
          class: ["spot", (taking || throwing) && "available", thrown.length > 1 && "stacked"],
          "data-key": `discards ${step}`,
          "data-drag": taking && "discard",
          "aria-label": label,
          onclick,
        },
        thrown.length > 0 && drawTile(must(thrown.at(-1)), t),
        (taking || throwing) && h("em", {}, t(taking ? "take" : "discard.here")),
      ),
      h(
        "div",
        { class: "older", "aria-hidden": true },
        thrown
          .slice(-9, -1)
          .reverse()
          .map((tile) => drawTile(tile, t)),
      ),
    );
  }
}
