// Classic Okey: a finish is read from the gaps in the rack.

import { button, dialog, h, toast } from "/web/kit.js";
import { alike, drawTile, tileNames, tokensOf } from "./faces.js";
import { TileBoard } from "./tile_board.js";
import { isGroup, isPair, isRun, splitIntoPairs, splitIntoRuns } from "./sets.js";

const ONE_AFTER_13 = 14;

const isMeld = (tiles) => isGroup(tiles) || isRun(tiles, ONE_AFTER_13);
const isSet = (tiles) => isMeld(tiles) || isPair(tiles);
const RULES = { width: 13, top: ONE_AFTER_13, worth: () => 1, isSet };

/** A finish from these clusters, or null. It prefers to discard the chosen tile, and then a joker. */
function finishFrom(clusters, chosen) {
  for (const thrown of clusters.flat().sort((a, b) => (b === chosen) - (a === chosen) || b.joker - a.joker)) {
    const sets = clusters.map((cluster) => cluster.filter((tile) => tile !== thrown)).filter(({ length }) => length);
    if (sets.every(isMeld) || sets.every(isPair)) return { type: "finish", tile: thrown.token, sets: sets.map(tokensOf) };
  }
  return null;
}

/** As `finishFrom`, but the rack is also tried as each of its sort buttons would arrange it. */
function anyFinish(clusters, chosen) {
  const tiles = clusters.flat();
  const sorted = [splitIntoRuns(tiles, { ...RULES, spare: true }), splitIntoPairs(tiles)].map(({ sets, loose }) => [...sets, ...loose.map((tile) => [tile])]);
  return [clusters, ...sorted].map((each) => finishFrom(each, chosen)).find(Boolean);
}

/** Why these clusters do not finish, and the tiles at fault. */
function faultIn(clusters) {
  const singles = clusters.filter(({ length }) => length === 1).flat();
  const broken = clusters.find((cluster) => cluster.length > 1 && !isSet(cluster));
  if (broken) return clusters.length > 2 || clusters.some(isSet) ? ["not_a_set", broken] : ["no_gaps", []];
  if (singles.length > 1) return ["left_out", singles];
  return clusters.some(isPair) ? ["mixed", clusters.filter(isPair).flat()] : ["none_spare", []];
}

class OkeyBoard extends TileBoard {
  /** The view does not say whose first turn it is, but the legal actions do. */
  update(state) {
    super.update(state);
    const { shown, discards, indicator } = this.view;
    const mayBeInTime = state.myTurn && shown === null && !discards[state.position - 1].length;
    if (mayBeInTime && this.held.some((tile) => alike(tile, this.tiles[indicator]))) this.askActions();
  }

  take() {
    this.table.act({ type: "draw", from: "discard" });
  }

  /** A discard from a complete rack would give up the win, so the player is asked first. */
  discard(tile) {
    const { t, table } = this;
    const [discard, finish] = [{ type: "discard", tile: tile.token }, anyFinish(this.rack.clusters, tile)];
    if (!finish) return table.act(discard);
    const answer = (key, action, attributes) => button(t(key), () => (box.close(), table.act(action)), attributes);
    const box = dialog(t("finish.ask"), h("div", { class: "row end" }, answer("discard.anyway", discard), answer("finish", finish, { class: "primary", autofocus: true })));
  }

  render(faulty = []) {
    const finish = this.mayDiscard && finishFrom(this.rack.clusters, this.rack.chosen);
    const showing = this.listed?.find(({ type }) => type === "show_indicator");
    this.show({
      tags: (position) => position === this.view.shown && h("span", { class: "tag" }, this.t("shown")),
      indicator: showing && this.#showButton(showing),
      middle: this.view.finish_sets && this.#winningHand(),
      hint: this.t(showing ? "hint.show" : finish ? "hint.finish" : this.mayDraw ? "hint.draw" : "hint.discard"),
      controls: this.state.playing && this.control("finish", this.mayDiscard, () => (finish ? this.table.act(finish) : this.#explain()), finish && "primary"),
      marks: (tile) => [faulty.includes(tile) && "faulty"],
    });
  }

  #showButton(action) {
    const { t } = this;
    return h("button", { type: "button", class: "spot available", "data-key": "show", "aria-label": t("show.twin"), onclick: () => this.table.act(action) },
      drawTile(this.tiles[this.view.indicator], t), h("em", {}, t("show")));
  }

  #winningHand() {
    const { t, view } = this;
    const sets = view.finish_sets.map((set) => h("div", {}, this.tilesOf(set).map((tile) => drawTile(tile, t))));
    return h("figure", { class: "winning-hand" }, h("figcaption", {}, t("winning.hand")), h("div", { class: "tile-sets" }, sets));
  }

  #explain() {
    const [fault, tiles] = faultIn(this.rack.clusters);
    toast(this.t(`fault.${fault}`, { tiles: tileNames(tiles, this.t) }));
    this.render(tiles);
  }
}

export function mount(root, table) {
  const board = new OkeyBoard(root, table, RULES);
  return (state) => board.update(state);
}
