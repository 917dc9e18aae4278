// Classic Okey: a finish is read from the gaps in the rack.

import { toast } from "/web/kit.js";
import { tileNames, tokensOf } from "./faces.js";
import { TileBoard } from "./tile_board.js";
import { isGroup, isPair, isRun } from "./sets.js";

const ONE_AFTER_13 = 14;

const isMeld = (tiles) => isGroup(tiles) || isRun(tiles, ONE_AFTER_13);
const isSet = (tiles) => isMeld(tiles) || isPair(tiles);

/** The chosen tile is thrown if that finishes. Otherwise any that does, a joker for choice. */
function finishFrom(groups, chosen) {
  for (const thrown of groups.flat().sort((a, b) => (b === chosen) - (a === chosen) || b.joker - a.joker)) {
    const sets = groups.map((group) => group.filter((tile) => tile !== thrown)).filter(({ length }) => length);
    if (sets.every(isMeld) || sets.every(isPair)) return { type: "finish", tile: thrown.token, sets: sets.map(tokensOf) };
  }
  return null;
}

/** Why these groups are no finish, and the tiles to blame. */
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

  discard({ token }) {
    this.table.act({ type: "discard", tile: token });
  }

  render(faulty = []) {
    const finish = this.mayDiscard && finishFrom(this.rack.groups, this.rack.chosen);
    this.show({
      hint: this.t(finish ? "hint.finish" : this.mayDraw ? "hint.draw" : "hint.discard"),
      tools: this.tool("finish", this.mayDiscard, () => (finish ? this.table.act(finish) : this.#explain()), finish && "primary"),
      marks: (tile) => faulty.includes(tile) && "faulty",
    });
  }

  #explain() {
    const [fault, tiles] = faultIn(this.rack.groups);
    toast(this.t(`fault.${fault}`, { tiles: tileNames(tiles, this.t) }));
    this.render(tiles);
  }
}

export function mount(root, table) {
  const board = new OkeyBoard(root, table, { width: 13, top: ONE_AFTER_13, worth: () => 1, isSet });
  return (state) => board.update(state);
}
