// The buttons under the rack.

import { h } from "/web/kit.js";

/** @import { Falsy, Translate } from "/web/kit.js" */
/** @import { Rack } from "./rack.js" */

/**
 * A button for the row under the rack. It uses `aria-disabled`, so that it keeps the focus.
 * @param {Translate} t @param {string} key @param {boolean} usable @param {() => unknown} work @param {string | Falsy} [kind]
 */
export function control(t, key, usable, work, kind) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", "small", kind],
      "data-key": key,
      "aria-disabled": !usable,
      onclick: usable && work,
    },
    t(key),
  );
}

/** @param {Translate} t @param {Rack} rack */
export function sorting(t, rack) {
  /** @param {string} key @param {number} step @param {string} arrow */
  const nudge = (key, step, arrow) =>
    h(
      "button",
      {
        type: "button",
        class: "button small nudge",
        "data-key": key,
        "aria-label": t(key),
        "aria-disabled": !rack.chosen,
        onclick: rack.chosen && (() => rack.nudge(step)),
      },
      arrow,
    );
  return h(
    "div",
    { class: "sorting" },
    control(t, "sort.runs", true, () => rack.sortRuns()),
    control(t, "sort.pairs", true, () => rack.sortPairs()),
    nudge("rack.left", -1, "‹"),
    nudge("rack.right", 1, "›"),
  );
}
