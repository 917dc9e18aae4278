// The board of either okey: what its viewer holds, and what they may do with it.

import { h, must, redraw, toast } from "/web/kit.js";
import { allowDragging } from "./drag.js";
import { tilesUnder } from "./faces.js";
import { Rack } from "./rack.js";
import { control, sorting } from "./tile_controls.js";
import { drawSurface, SIDES } from "./tile_surface.js";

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
    this.rack = new Rack(table, rules, { changed: () => this.refresh(), discard: (tile) => this.throwTile(tile) });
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
    return this.tiles[must(this.view.discards[this.positionAt(3) - 1].at(-1))];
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
   * `tags(position)` go by a name and `middle` between the players. `controls` go under the rack, and `indicator` in place of that tile.
   * @param {TileParts & Looks} parts
   */
  show({ hint, tags, middle, controls, indicator, lifted, ...looks }) {
    const { t, rack, view, state } = this;
    redraw(this.surface, drawSurface(this, { tags, middle, indicator, lifted }));
    this.table.hint(state.myTurn ? hint : "");
    rack.element.hidden = !view.rack;
    if (view.rack) rack.draw(looks);
    const discard =
      !lifted &&
      control(
        t,
        "discard",
        this.mayDiscard,
        () => this.throwTile(rack.chosen),
        rack.chosen && this.mayDiscard && "primary",
      );
    redraw(
      this.controls,
      state.playing && sorting(t, rack),
      h("div", { class: "moves" }, controls, state.playing && discard),
    );
  }

  /**
   * The position that plays this many turns after the viewer.
   * @param {number} step
   */
  positionAt(step) {
    return (((this.state.position ?? 1) - 1 + step) % SIDES.length) + 1;
  }

  /** @param {Tile | null} tile */
  throwTile(tile) {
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
    else if (target.drop === "discard") this.throwTile(rack.tileAt(Number(source.slot)));
    else if (rack.chosen) this.dropOn(target, rack.chosen);
  }
}
