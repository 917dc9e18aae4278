import { h, must, redraw, svg } from "/web/kit.js";
import { sideAt } from "./sides.js";

/** @import { Api, BoardState, Falsy, Translate } from "/web/kit.js" */
/** @import { Side } from "./sides.js" */

const MAX_ROLLS = 4;

// Spots on a grid of three by three, counted from the top left.
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * `spent` is "used" or "unplayable", or nothing for a die that is still to play.
 * @param {Translate} t @param {Side} side @param {number} value @param {string | Falsy} [spent]
 */
export function drawDie(t, side, value, spent) {
  return svg(
    "svg",
    {
      class: ["die", side, spent],
      viewBox: "0 0 40 40",
      role: "img",
      "aria-label": t(spent ? `die.${spent}` : "die", { value }),
    },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    FACES[value - 1].map((spot) =>
      svg("circle", { cx: 10.5 + (spot % 3) * 9.5, cy: 10.5 + Math.floor(spot / 3) * 9.5, r: 3.6 }),
    ),
    spent && svg("path", { d: "M3 37 37 3" }),
  );
}

/** The rolls that have left the board since the viewer last moved. A bot's, or one with no play, is there only briefly. */
export class RecentRolls {
  element = h("span", { class: "rolls" });
  /**
   * Who last had a roll with no play, if it is among these.
   * @type {number | null}
   */
  passer = null;
  /** @type {Api.Event[]} */
  #rolls = [];
  /** @type {Api.Event[] | undefined} */
  #events;

  /** @param {Translate} t */
  constructor(t) {
    this.t = t;
  }

  /** @param {BoardState<Api.TavlaView>} state */
  show({ events, view, position, playing }) {
    if (events === this.#events) return;
    this.#events = events;
    const fresh = events.filter(({ key }) => key === "move" || key === "no_play");
    const restarts = !playing || fresh.some((event) => event.key === "move" && event.position === position);
    this.#rolls = [...(restarts ? [] : this.#rolls), ...fresh].slice(-MAX_ROLLS);
    this.passer = this.#rolls.findLast(({ key }) => key === "no_play")?.position ?? null;
    /** @param {Api.Event} event */
    const roll = ({ key, position: roller, values }) =>
      h(
        "span",
        {},
        /** @type {number[]} */ (must(values).dice).map((value) =>
          drawDie(this.t, sideAt(view, roller), value, key === "no_play" && "unplayable"),
        ),
      );
    /** @param {Api.Event} event */
    const isOwnMove = (event) => playing && event.key === "move" && event.position === position;
    redraw(this.element, this.#rolls.filter((event) => !isOwnMove(event)).map(roll));
  }
}
