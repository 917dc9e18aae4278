// The player's two-row rack. Its buttons are never replaced, so others' moves keep a drag and the focus.

import { h, must, redraw } from "/web/kit.js";
import { drawTile, tileName, tokensOf } from "./faces.js";
import { splitIntoPairs, splitIntoRuns } from "./sets.js";
import { clustersOf, laidOut, moved, neighbours, swapped, withSlot } from "./slots.js";

/** @import { Falsy, Table } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { RunRules, Split } from "./sets.js" */
/** @import { Slots } from "./slots.js" */

/**
 * `width` is that of a row.
 * @typedef {RunRules & {width: number, isSet: (tiles: Tile[]) => unknown}} RackRules
 */

/** @typedef {{marks?: (tile: Tile) => (string | Falsy)[], note?: (tile: Tile) => string | Falsy}} Looks */

export class Rack {
  /** @type {Tile | null} */
  chosen = null;
  /** @type {Tile | null} */
  newest = null;
  /**
   * The slot for the next tile to arrive, if the player dragged it there.
   * @type {number | null}
   */
  dropSlot = null;
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #focus = 0;
  spare = false;

  /**
   * @param {Pick<Table, "t" | "store">} fields @param {RackRules} rules
   * @param {{changed: () => void, discard: (tile: Tile) => void}} given
   */
  constructor({ t, store }, rules, { changed, discard }) {
    this.t = t;
    this.store = store;
    this.rules = rules;
    this.changed = changed;
    this.discard = discard;
    // Slots that an earlier version of the page stored may be for a rack of another width.
    const stored = /** @type {Slots | null} */ (store.get("rack"));
    /** @type {Slots} */
    this.slots = Array.from({ length: rules.width * 2 }, (_, slot) =>
      stored?.length === rules.width * 2 ? stored[slot] : null,
    );
    this.buttons = this.slots.map((_, slot) =>
      h("button", {
        type: "button",
        class: "slot",
        "data-slot": slot,
        "data-drop": "slot",
        onclick: () => this.#tap(slot),
        onkeydown: (event) => this.#key(event, slot),
      }),
    );
    this.element = h(
      "div",
      { class: "rack", role: "group", "aria-label": t("rack"), "aria-describedby": "rack-keys" },
      this.buttons,
    );
  }

  /** The tiles that stand together, as one list for each stretch between gaps. */
  get clusters() {
    return clustersOf(this.slots).map((cluster) => this.#tilesIn(cluster));
  }

  /** @param {number} slot */
  tileAt(slot) {
    return this.#tiles.get(this.slots[slot] ?? "") ?? null;
  }

  /**
   * Leave tiles in their slots, and find slots for new ones. A rack that is mostly new is sorted.
   * @param {Tile[]} tiles @param {boolean} spare
   */
  hold(tiles, spare) {
    this.spare = spare;
    this.#tiles = new Map(tiles.map((tile) => [tile.token, tile]));
    this.slots = this.slots.map((token) => (token && this.#tiles.has(token) ? token : null));
    const arrived = tiles.filter(({ token }) => !this.slots.includes(token));
    if (!tiles.some((tile) => tile === this.chosen)) this.chosen = null;
    if (arrived.length > tiles.length / 2) this.#lay(this.#byRuns());
    else for (const tile of arrived) this.#receive(tile);
    if (!spare) this.newest = null;
    this.store.set("rack", this.slots);
  }

  /** @param {Split} split */
  arrange(split) {
    this.#lay(split);
    this.changed();
  }

  sortRuns() {
    this.arrange(this.#byRuns());
  }

  sortPairs() {
    this.arrange(splitIntoPairs([...this.#tiles.values()]));
  }

  focus() {
    this.buttons[this.#focus].focus({ preventScroll: true });
  }

  /** @param {Tile | null} tile */
  choose(tile) {
    this.chosen = tile;
    this.changed();
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    if (this.slots[from]) this.slots = moved(this.slots, from, to);
    this.choose(null);
  }

  /**
   * Move the chosen tile one slot along.
   * @param {number} step
   */
  nudge(step) {
    const from = this.slots.indexOf(must(this.chosen).token);
    if (from + step in this.slots) this.slots = swapped(this.slots, from, from + step);
    this.changed();
  }

  /**
   * `marks(tile)` lists classes for the tile, and `note(tile)` adds to its name.
   * @param {Looks} looks
   */
  draw({ marks = () => [], note = () => null }) {
    const {
      t,
      rules: { width, isSet },
    } = this;
    const inSets = this.clusters.filter(isSet).flat();
    this.buttons.forEach((button, slot) => {
      const tile = this.tileAt(slot);
      const name = tile ? [tileName(tile, t), note(tile)].filter(Boolean).join(", ") : t("rack.empty");
      button.setAttribute(
        "aria-label",
        t("rack.slot", { tile: name, row: slot < width ? 1 : 2, column: (slot % width) + 1 }),
      );
      button.setAttribute("aria-pressed", String(tile !== null && tile === this.chosen));
      button.tabIndex = slot === this.#focus ? 0 : -1;
      button.toggleAttribute("data-drag", Boolean(tile));
      button.classList.toggle("in-set", tile !== null && inSets.includes(tile));
      redraw(button, tile && drawTile(tile, t, tile === this.newest && "newest", ...marks(tile)));
    });
  }

  /** @param {number[]} cluster */
  #tilesIn(cluster) {
    return cluster.map((slot) => must(this.tileAt(slot)));
  }

  #byRuns() {
    return splitIntoRuns([...this.#tiles.values()], { ...this.rules, spare: this.spare });
  }

  /** @param {Split} split */
  #lay({ sets, loose }) {
    this.slots = laidOut(sets.map(tokensOf), tokensOf(loose), this.rules.width);
  }

  /**
   * A new tile gets a slot with no neighbours if there is one, and otherwise one away from the sets.
   * @param {Tile} tile
   */
  #receive(tile) {
    const { slots } = this;
    const inSets = clustersOf(slots)
      .filter((cluster) => this.rules.isSet(this.#tilesIn(cluster)))
      .flat();
    /** @param {number} slot */
    const crowding = (slot) =>
      neighbours(slots, slot).reduce((sum, other) => sum + (inSets.includes(other) ? 3 : slots[other] ? 1 : 0), 0);
    const [slot] = [...slots.keys()].filter((each) => !slots[each]).sort((a, b) => crowding(a) - crowding(b) || b - a);
    this.slots = moved(withSlot(slots, slot, tile.token), slot, this.dropSlot ?? slot);
    this.dropSlot = null;
    this.newest = tile;
  }

  /** @param {number} slot */
  #tap(slot) {
    const tile = this.tileAt(slot);
    this.#focus = slot;
    if (!tile && this.chosen) this.move(this.slots.indexOf(this.chosen.token), slot);
    else this.choose(tile === this.chosen ? null : tile);
  }

  /** @param {KeyboardEvent} event @param {number} slot */
  #key(event, slot) {
    const { width } = this.rules;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (event.key === "Escape") this.choose(null);
    if (["Delete", "Backspace"].includes(event.key) && this.slots[slot]) this.discard(must(this.tileAt(slot)));
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!(slot + step in this.slots)) return;
    this.#focus = slot + step;
    if (event.shiftKey)
      this.slots = (Math.abs(step) === 1 || !this.slots[slot] ? swapped : moved)(this.slots, slot, this.#focus);
    this.changed();
    this.focus();
  }
}
