// The melds on the table, drawn as large as their area allows.

import { h, must, redraw } from "/web/kit.js";
import { drawTile, tileName, tileNames } from "./faces.js";
import { ENDS, endNamed, fits } from "./melds.js";

/** @import { Api, Translate } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { End, LaidMeld } from "./melds.js" */

// Tile widths in pixels. If the smallest does not fit, the area scrolls.
const WIDTHS = [38, 34, 30, 27, 24, 22, 20, 18, 17, 16];

export class LaidMelds {
  /**
   * `pick(meld, at)` is a tap on a meld, or on the + at one of its ends.
   * @param {Translate} t @param {(meld: LaidMeld, at: End | undefined) => unknown} pick @param {AbortSignal} signal
   */
  constructor(t, pick, signal) {
    this.t = t;
    this.pick = pick;
    this.element = h("div", { class: "melds", role: "group", "aria-label": t("melds") });
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * Melds offer a + for the `chosen` tile, or one of its `swaps`. `pending` are the tiles that are added but not yet sent.
   * @param {LaidMeld[]} melds
   * @param {{nameAt: (position: number) => string, chosen: Tile | null, mayAdd: boolean, swaps: Api.Okey101Swap[], pending: Tile[]}} fields
   */
  draw(melds, { nameAt, chosen, mayAdd, swaps, pending }) {
    const { t } = this;
    /** @param {LaidMeld} meld @param {End} [at] */
    const offer = (meld, at) =>
      h("button", {
        type: "button",
        class: ["add", !at && "swap"],
        "data-key": `add ${meld.id} ${at}`,
        "data-drop": "meld",
        "data-meld": meld.id,
        "data-at": at,
        "aria-label": t(at ? `add.${at}` : "swap", { tile: tileName(must(chosen), t), meld: tileNames(meld.tiles, t) }),
      });
    /** @param {LaidMeld} meld */
    const drawMeld = (meld) =>
      h(
        "div",
        {
          class: "meld",
          role: "group",
          "data-drop": "meld",
          "data-meld": meld.id,
          onclick: ({ target }) => this.pick(meld, endNamed(target.dataset.at)),
        },
        meld.tiles.map((tile) => drawTile(tile, t, pending.includes(tile) && "pending")),
        ENDS.filter((at) => mayAdd && chosen && fits(chosen, meld, at)).map((at) => offer(meld, at)),
        swaps.some(({ meld_id }) => meld_id === meld.id) && offer(meld),
      );
    const owners = [...new Set(melds.map(({ owner }) => owner))].sort();
    /** @param {number} position */
    const owned = (position) => {
      const [first, ...rest] = melds.filter(({ owner }) => owner === position).map(drawMeld);
      return [h("div", { class: "first-meld" }, h("bdi", {}, nameAt(position)), first), rest];
    };
    redraw(this.element, owners.length ? owners.map(owned) : h("p", {}, t("melds.none")));
  }

  /** Call this once the element is in the page. */
  fit() {
    const { element } = this;
    const fitting = WIDTHS.find((width) => {
      element.style.setProperty("--w", `${width}px`);
      return element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth;
    });
    // A keyboard can scroll only what takes the focus.
    if (fitting) element.removeAttribute("tabindex");
    else element.tabIndex = 0;
  }
}
