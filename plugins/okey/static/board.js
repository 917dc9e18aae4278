// Classic Okey: a finish is read from the gaps in the rack.

import { button, dialog, h, toast } from "/web/kit.js";
import { tileNames, tokensOf } from "./faces.js";
import { TileBoard } from "./tile_board.js";
import { isGroup, isPair, isRun, splitIntoPairs, splitIntoRuns } from "./sets.js";

const ONE_AFTER_13 = 14;

const isMeld = (tiles) => isGroup(tiles) || isRun(tiles, ONE_AFTER_13);
const isSet = (tiles) => isMeld(tiles) || isPair(tiles);
const RULES = { width: 13, top: ONE_AFTER_13, worth: () => 1, isSet };

/** A finish from these groups, or null. It prefers to discard the chosen tile, and then a joker. */
function finishFrom(groups, chosen) {
  for (const thrown of groups.flat().sort((a, b) => (b === chosen) - (a === chosen) || b.joker - a.joker)) {
    const sets = groups.map((group) => group.filter((tile) => tile !== thrown)).filter(({ length }) => length);
    if (sets.every(isMeld) || sets.every(isPair)) return { type: "finish", tile: thrown.token, sets: sets.map(tokensOf) };
  }
  return null;
}

/** As `finishFrom`, but the rack is also tried as each of its sort buttons would arrange it. */
function anyFinish(groups, chosen) {
  const tiles = groups.flat();
  const sorted = [splitIntoRuns(tiles, { ...RULES, spare: true }), splitIntoPairs(tiles)].map(({ sets, loose }) => [...sets, ...loose.map((tile) => [tile])]);
  return [groups, ...sorted].map((each) => finishFrom(each, chosen)).find(Boolean);
}

/** Why these groups do not finish, and the tiles at fault. */
function faultIn(groups) {
  const singles = groups.filter(({ length }) => length === 1).flat();
  const broken = groups.find((group) => group.length > 1 && !isSet(group));
  if (broken) return groups.length > 2 || groups.some(isSet) ? ["not_a_set", broken] : ["no_gaps", []];
  if (singles.length > 1) return ["left_out", singles];
  return groups.some(isPair) ? ["mixed", groups.filter(isPair).flat()] : ["none_spare", []];
}

class OkeyBoard extends TileBoard {
  take() {
    this.table.act({ type: "draw", from: "discard" });
  }

  /** A discard from a complete rack would give up the win, so the player is asked first. */
  discard(tile) {
    const { t, table } = this;
    const [discard, finish] = [{ type: "discard", tile: tile.token }, anyFinish(this.rack.groups, tile)];
    if (!finish) return table.act(discard);
    const answer = (key, action, attributes) => button(t(key), () => (box.close(), table.act(action)), attributes);
    const box = dialog(t("finish.ask"), h("div", { class: "row end" }, answer("discard.anyway", discard), answer("finish", finish, { class: "primary", autofocus: true })));
  }

  render(faulty = []) {
    const finish = this.mayDiscard && finishFrom(this.rack.groups, this.rack.chosen);
    this.show({
      hint: this.t(finish ? "hint.finish" : this.mayDraw ? "hint.draw" : "hint.discard"),
      controls: this.state.playing && this.control("finish", this.mayDiscard, () => (finish ? this.table.act(finish) : this.#explain()), finish && "primary"),
      marks: (tile) => [faulty.includes(tile) && "faulty"],
    });
  }

  #explain() {
    const [fault, tiles] = faultIn(this.rack.groups);
    toast(this.t(`fault.${fault}`, { tiles: tileNames(tiles, this.t) }));
    this.render(tiles);
  }
}

export function mount(root, table) {
  const board = new OkeyBoard(root, table, RULES);
  return (state) => board.update(state);
}
