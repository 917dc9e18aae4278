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

  /** `adding` is the tile to offer a + for, and `pending` the tiles that are added but not yet sent. */
  draw(melds, { nameAt, adding, pending }) {
    const { t } = this;
    const end = (meld, at) => h("button", {
      type: "button",
      class: "add",
      "data-key": `add ${meld.id} ${at}`,
      "data-drop": "meld",
      "data-meld": meld.id,
      "data-at": at,
      "aria-label": t(`add.${at}`, { tile: tileName(adding, t), meld: tileNames(meld.tiles, t) }),
    });
    const drawMeld = (meld) => h("div", { class: "meld", role: "group", "data-drop": "meld", "data-meld": meld.id, onclick: ({ target }) => this.pick(meld, target.dataset.at) },
      meld.tiles.map((tile) => drawTile(tile, t, pending.includes(tile) && "pending")),
      ENDS.filter((at) => adding && fits(adding, meld, at)).map((at) => end(meld, at)));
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
