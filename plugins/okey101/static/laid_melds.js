// The melds on the table, drawn as large as their area allows.

import { h, redraw } from "/web/kit.js";
import { drawTile, tileName, tileNames } from "./faces.js";
import { ENDS, fits } from "./melds.js";

// Tile widths in pixels. If the smallest does not fit, the area scrolls.
const WIDTHS = [38, 34, 30, 27, 24, 22, 20, 18, 17, 16];

export class LaidMelds {
  /** `pick(meld, at)` is a tap on a meld, or on the + at one of its ends. */
  constructor(t, pick, signal) {
    Object.assign(this, { t, pick });
    this.element = h("div", { class: "melds", role: "group", "aria-label": t("melds") });
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Melds offer a + for the `chosen` tile, or one of its `swaps`. `pending` are the tiles that are added but not yet sent. */
  draw(melds, { nameAt, chosen, mayAdd, swaps, pending }) {
    const { t } = this;
    const offer = (meld, at) => h("button", {
      type: "button",
      class: ["add", !at && "swap"],
      "data-key": `add ${meld.id} ${at}`,
      "data-drop": "meld",
      "data-meld": meld.id,
      "data-at": at,
      "aria-label": t(at ? `add.${at}` : "swap", { tile: tileName(chosen, t), meld: tileNames(meld.tiles, t) }),
    });
    const drawMeld = (meld) => h("div", { class: "meld", role: "group", "data-drop": "meld", "data-meld": meld.id, onclick: ({ target }) => this.pick(meld, target.dataset.at) },
      meld.tiles.map((tile) => drawTile(tile, t, pending.includes(tile) && "pending")),
      ENDS.filter((at) => mayAdd && chosen && fits(chosen, meld, at)).map((at) => offer(meld, at)),
      swaps.some(({ meld_id }) => meld_id === meld.id) && offer(meld));
    const owners = [...new Set(melds.map(({ owner }) => owner))].sort();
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
