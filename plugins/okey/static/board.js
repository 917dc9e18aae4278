// Classic Okey: a finish is read from the gaps in the rack.

import { button, dialog, h, must, toast } from "/web/kit.js";
import { alike, drawTile, tileNames, tokensOf } from "./faces.js";
import { isGroup, isPair, isRun, splitIntoPairs, splitIntoRuns } from "./sets.js";
import { TileBoard } from "./tile_board.js";

/** @import { Api, Attributes, BoardState, Mount } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */

/** @typedef {Api.TilesDraw | Api.TilesDiscard | Api.OkeyFinish | Api.OkeyShowIndicator} Action */

const ONE_AFTER_13 = 14;

/** @param {Tile[]} tiles */
const isMeld = (tiles) => isGroup(tiles) || isRun(tiles, ONE_AFTER_13);
/** @param {Tile[]} tiles */
const isSet = (tiles) => isMeld(tiles) || isPair(tiles);
const RULES = { width: 13, top: ONE_AFTER_13, worth: () => 1, isSet };

/**
 * A finish from these clusters, or null. It prefers to discard the chosen tile, and then a joker.
 * @param {Tile[][]} clusters @param {Tile | null} chosen @returns {Api.OkeyFinish | null}
 */
function finishFrom(clusters, chosen) {
  for (const thrown of clusters
    .flat()
    .sort((a, b) => Number(b === chosen) - Number(a === chosen) || Number(b.joker) - Number(a.joker))) {
    const sets = clusters.map((cluster) => cluster.filter((tile) => tile !== thrown)).filter(({ length }) => length);
    if (sets.every(isMeld) || sets.every(isPair))
      return { type: "finish", tile: thrown.token, sets: sets.map(tokensOf) };
  }
  return null;
}

/**
 * As `finishFrom`, but the rack is also tried as each of its sort buttons would arrange it.
 * @param {Tile[][]} clusters @param {Tile} chosen
 */
function anyFinish(clusters, chosen) {
  const tiles = clusters.flat();
  const sorted = [splitIntoRuns(tiles, { ...RULES, spare: true }), splitIntoPairs(tiles)].map(({ sets, loose }) => [
    ...sets,
    ...loose.map((tile) => [tile]),
  ]);
  return [clusters, ...sorted].map((each) => finishFrom(each, chosen)).find(Boolean);
}

/**
 * Why these clusters do not finish, and the tiles at fault.
 * @param {Tile[][]} clusters @returns {[string, Tile[]]}
 */
function faultIn(clusters) {
  const singles = clusters.filter(({ length }) => length === 1).flat();
  const broken = clusters.find((cluster) => cluster.length > 1 && !isSet(cluster));
  if (broken) return clusters.length > 2 || clusters.some(isSet) ? ["not_a_set", broken] : ["no_gaps", []];
  if (singles.length > 1) return ["left_out", singles];
  return clusters.some(isPair) ? ["mixed", clusters.filter(isPair).flat()] : ["none_spare", []];
}

/** @extends {TileBoard<Api.OkeyView, Action>} */
class OkeyBoard extends TileBoard {
  /**
   * The view does not say whose first turn it is, but the legal actions do.
   * @param {BoardState<Api.OkeyView>} state
   */
  update(state) {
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
    const { t, table } = this;
    /** @type {Action} */
    const discard = { type: "discard", tile: tile.token };
    const finish = anyFinish(this.rack.clusters, tile);
    if (!finish) return table.act(discard);
    /** @param {string} key @param {Action} action @param {Attributes} [attributes] @returns {HTMLElement} */
    const answer = (key, action, attributes) =>
      button(
        t(key),
        () => {
          box.close();
          return table.act(action);
        },
        attributes,
      );
    const box = dialog(
      t("finish.ask"),
      h(
        "div",
        { class: "row end" },
        answer("discard.anyway", discard),
        answer("finish", finish, { class: "primary", autofocus: true }),
      ),
    );
  }

  /** @param {Tile[]} [faulty] */
  render(faulty = []) {
    const finish = this.mayDiscard && finishFrom(this.rack.clusters, this.rack.chosen);
    const showing = this.listed?.find(({ type }) => type === "show_indicator");
    this.show({
      tags: (position) => position === this.view.shown && h("span", { class: "tag" }, this.t("shown")),
      indicator: showing && this.#showButton(showing),
      middle: this.view.finish_sets && this.#winningHand(this.view.finish_sets),
      hint: this.t(showing ? "hint.show" : finish ? "hint.finish" : this.mayDraw ? "hint.draw" : "hint.discard"),
      controls:
        this.state.playing &&
        this.control(
          "finish",
          this.mayDiscard,
          () => (finish ? this.table.act(finish) : this.#explain()),
          finish && "primary",
        ),
      marks: (tile) => [faulty.includes(tile) && "faulty"],
    });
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
