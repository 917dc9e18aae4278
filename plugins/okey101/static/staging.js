// The melds between the rack's gaps: which of them are staged to be laid together, and what they are worth.

import { dialog, h, redraw } from "/web/kit.js";
import { drawTile, tileNames, tokensOf } from "./faces.js";
import { read } from "./melds.js";
import { control } from "./tile_controls.js";

/** @import { Api, BoardState, Translate } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { Meld } from "./melds.js" */

/** @typedef {Meld & {staged: boolean}} Candidate */

// Only with folding does the view carry the minimums. An operator can change them, so these guide the player and forbid nothing.
const USUAL_OPENING = { points: 101, pairs: 5 };

/** @param {Meld} meld */
const isPair = ({ kind }) => kind === "pair";
/** @param {Meld} meld */
const keyOf = ({ tiles }) => tokensOf(tiles).sort().join();
/** @param {Meld[]} melds */
const pointsOf = (melds) => melds.reduce((sum, { points }) => sum + points, 0);

export class Staging {
  /** What the viewer needs to open. */
  minimum = USUAL_OPENING;
  /** @type {Candidate[]} */
  #candidates = [];
  #opening = true;
  /**
   * The player's own choices of what to lay, by `keyOf`.
   * @type {Map<string, boolean>}
   */
  #wanted = new Map();
  #choices = h("div", { class: "staged-melds" });

  /** @param {Translate} t @param {() => void} changed */
  constructor(t, changed) {
    this.t = t;
    this.changed = changed;
  }

  /** The tiles of the melds that stay in the rack. */
  get heldBack() {
    return this.#candidates.filter(({ staged }) => !staged).flatMap(({ tiles }) => tiles);
  }

  forgetChoices() {
    this.#wanted.clear();
  }

  /**
   * Find the melds that this player may lay. An opening is all pairs or none, so the nearer kind is staged.
   * @param {Tile[][]} clusters @param {BoardState<Api.Okey101View>} state
   */
  update(clusters, { view, position, playing }) {
    const seat = (position ?? 1) - 1;
    this.minimum = view.opening_minimum?.[seat] ?? USUAL_OPENING;
    this.#opening = view.opened[seat] === "none";
    const melds = playing ? clusters.flatMap((cluster) => read(cluster) ?? []) : [];
    const [pairs, sets] = [melds.filter(isPair), melds.filter((meld) => !isPair(meld))];
    const allowed = { none: melds, pairs, sets: view.opened.includes("pairs") ? melds : sets }[view.opened[seat]];
    const nearer = pairs.length / this.minimum.pairs > pointsOf(sets) / this.minimum.points ? pairs : sets;
    this.#candidates = allowed.map((meld) => ({
      ...meld,
      staged: this.#wanted.get(keyOf(meld)) ?? (!this.#opening || nearer.includes(meld)),
    }));
    this.#drawChoices();
  }

  /**
   * The total of the staged melds, which opens the list to choose from, and the button that lays them.
   * @param {boolean} hasDrawn @param {(melds: Meld[]) => unknown} lay
   */
  controls(hasDrawn, lay) {
    const { t } = this;
    const staged = this.#candidates.filter((meld) => meld.staged);
    const { measure, enough, ...values } = this.#progress(staged);
    const opening = this.#opening;
    const mayLay = hasDrawn && staged.length > 0;
    return [
      h(
        "button",
        {
          type: "button",
          class: ["total", opening && enough && "enough"],
          style: { "--done": opening ? Math.min(1, values.count / values.least) : 0 },
          title: t("staged"),
          "data-key": "total",
          "aria-haspopup": "dialog",
          onclick: () => dialog(t("staged"), this.#choices).classList.add("lasting"),
        },
        t(`staged.${measure}${opening ? ".of" : ""}`, values),
      ),
      control(t, opening ? "open" : "lay", mayLay, () => lay(staged), mayLay && (enough || !opening) && "primary"),
    ];
  }

  #drawChoices() {
    const { t } = this;
    /** @param {Candidate} meld */
    const toggle = (meld) =>
      h(
        "button",
        {
          type: "button",
          class: "staged",
          "data-key": keyOf(meld),
          "aria-pressed": meld.staged,
          "aria-label": t("staged.meld", { tiles: tileNames(meld.tiles, t) }),
          onclick: () => {
            this.#wanted.set(keyOf(meld), !meld.staged);
            this.changed();
          },
        },
        meld.tiles.map((tile) => drawTile(tile, t)),
        h("b", {}, meld.points || ""),
      );
    redraw(
      this.#choices,
      h("p", { class: "muted" }, t(this.#candidates.length ? "staged.how" : "staged.none")),
      this.#candidates.map(toggle),
    );
  }

  /** @param {Meld[]} staged */
  #progress(staged) {
    const measure = staged.length && staged.every(isPair) ? "pairs" : "points";
    const [count, least] = [measure === "pairs" ? staged.length : pointsOf(staged), this.minimum[measure]];
    return { measure, count, least, enough: count >= least };
  }
}
