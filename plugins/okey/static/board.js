// Classic Okey: finishing, and showing the indicator's twin.

import { button, dialog, h, must, toast } from "/web/kit.js";
import { alike, drawTile, tileName, tileNames, tokensOf } from "./faces.js";
import { asArranged, faultIn, finishesOf, RULES } from "./finishing.js";
import { TileBoard } from "./tile_board.js";
import { control } from "./tile_controls.js";

/** @import { Api, Attributes, BoardState, Mount } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { Finish } from "./finishing.js" */

/** @typedef {Api.TilesDraw | Api.TilesDiscard | Api.OkeyFinish | Api.OkeyShowIndicator} Action */

/** @extends {TileBoard<Api.OkeyView, Action>} */
class OkeyBoard extends TileBoard {
  /** @type {Finish[] | undefined} */
  #judged;

  /**
   * The view does not say whose first turn it is, but the legal actions do.
   * @param {BoardState<Api.OkeyView>} state
   */
  update(state) {
    this.#judged = undefined;
    super.update(state);
    const { shown, discards, indicator } = this.view;
    const mayBeInTime = state.myTurn && shown === null && !discards[must(state.position) - 1].length;
    if (mayBeInTime && this.held.some((tile) => alike(tile, this.tiles[indicator]))) this.askActions();
  }

  take() {
    this.table.act({ type: "draw", from: "discard" });
  }

  /**
   * A discard from a complete rack would give up the win, so the player is asked first.
   * @param {Tile} tile
   */
  discard(tile) {
    const discard = () => this.table.act({ type: "discard", tile: tile.token });
    const finish = this.#finishFor(tile);
    return finish ? this.#ask(finish, tile, discard) : discard();
  }

  /** @param {Tile[]} [faulty] */
  render(faulty = []) {
    const finish = this.#finishFor(this.rack.chosen);
    const showing = this.listed?.find(({ type }) => type === "show_indicator");
    this.show({
      tags: (position) => position === this.view.shown && h("span", { class: "tag" }, this.t("shown")),
      indicator: showing && this.#showButton(showing),
      middle: this.view.finish_sets && this.#winningHand(this.view.finish_sets),
      hint: this.t(showing ? "hint.show" : finish ? "hint.finish" : this.mayDraw ? "hint.draw" : "hint.discard"),
      controls:
        this.state.playing &&
        control(this.t, "finish", this.mayDiscard, () => this.#pressFinish(), finish && "primary"),
      marks: (tile) => [faulty.includes(tile) && "faulty"],
    });
  }

  /**
   * The finish that throws this tile, or else the best one.
   * @param {Tile | null} tile
   */
  #finishFor(tile) {
    this.#judged ??= this.mayDiscard ? finishesOf(this.held) : [];
    return this.#judged.find(({ thrown }) => thrown === tile) ?? this.#judged.at(0);
  }

  #pressFinish() {
    const { chosen } = this.rack;
    const finish = this.#finishFor(chosen);
    if (!finish) return this.#explain();
    return chosen && chosen !== finish.thrown ? this.#ask(finish, chosen) : this.#finish(finish);
  }

  /** @param {Finish} finish */
  #finish(finish) {
    const own = asArranged(finish, this.rack.clusters);
    if (!own) this.rack.arrange({ sets: finish.sets, loose: [finish.thrown] });
    return this.table.act({ type: "finish", tile: finish.thrown.token, sets: (own ?? finish.sets).map(tokensOf) });
  }

  /** @param {Finish} finish @param {Tile} chosen @param {() => unknown} [discard] */
  #ask(finish, chosen, discard) {
    const { t } = this;
    /** @param {string} key @param {() => unknown} work @param {Attributes} [attributes] @returns {HTMLElement} */
    const answer = (key, work, attributes) =>
      button(
        t(key),
        () => {
          box.close();
          return work();
        },
        attributes,
      );
    const box = dialog(
      t("finish.ask", { tile: tileName(finish.thrown, t) }),
      chosen !== finish.thrown && h("p", {}, t("finish.other", { tile: tileName(chosen, t) })),
      h(
        "div",
        { class: "row end" },
        discard && answer("discard.anyway", discard),
        answer("finish", () => this.#finish(finish), { class: "primary", autofocus: true }),
      ),
    );
  }

  /** @param {Action} action */
  #showButton(action) {
    const { t } = this;
    return h(
      "button",
      {
        type: "button",
        class: "spot available",
        "data-key": "show",
        "aria-label": t("show.twin"),
        onclick: () => this.table.act(action),
      },
      drawTile(this.tiles[this.view.indicator], t),
      h("em", {}, t("show")),
    );
  }

  /** @param {string[][]} tokens */
  #winningHand(tokens) {
    const { t } = this;
    const sets = tokens.map((set) =>
      h(
        "div",
        {},
        this.tilesOf(set).map((tile) => drawTile(tile, t)),
      ),
    );
    return h(
      "figure",
      { class: "winning-hand" },
      h("figcaption", {}, t("winning.hand")),
      h("div", { class: "tile-sets" }, sets),
    );
  }

  #explain() {
    const [fault, tiles] = faultIn(this.rack.clusters);
    toast(this.t(`fault.${fault}`, { tiles: tileNames(tiles, this.t) }));
    this.render(tiles);
  }
}

/** @type {Mount<Api.OkeyView, Action>} */
export function mount(root, table) {
  const board = new OkeyBoard(root, table, RULES);
  return (state) => board.update(state);
}
