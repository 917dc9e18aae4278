// A game's board on a plugin's screen.

import { h, redraw } from "./dom.js";
import { explainMissedTurn } from "./missed_turn.js";
import { showStage } from "./stage.js";
import { tableHeading } from "./table_heading.js";
import { termsLine } from "./terms.js";

/** @import { GameScreen, StageUpdate } from "/web/kit.js" */
/** @import { Game } from "./site.js" */
/** @import { Explain } from "./stage.js" */

/**
 * @param {HTMLElement} root @param {Game} game @param {GameScreen} screen @param {AbortSignal} pageSignal
 * @returns {Promise<(update: StageUpdate) => unknown>}
 */
export async function showGame(root, game, screen, pageSignal) {
  const { back, facts = [], controls, footer, record, frames, goTo, act, actions, store } = screen;
  const signal = firstOf([pageSignal, screen.signal ?? pageSignal]);
  const body = back ? h("div") : root;
  const update = await showStage(
    body,
    game,
    { act, actions, store, signal },
    {
      history: frames && { frames: () => frames, goTo },
      summary: record && (() => record),
      explain: act && /** @type {Explain} */ ((...change) => explainMissedTurn(game, change)),
    },
  );
  if (back) {
    root.classList.add("at-table");
    redraw(
      root,
      h(
        "div",
        { class: "table-bar" },
        tableHeading(back, game.t("title"), [...facts, record && termsLine(record)]),
        h("div", { class: "row" }, controls),
      ),
      body,
      footer && h("div", { class: "table-footer" }, footer),
    );
  }
  return (state) => update({ sides: record?.sides, events: frames?.[state.step ?? -1]?.events, ...state });
}

/**
 * Older browsers have no `AbortSignal.any`.
 * @param {AbortSignal[]} signals
 */
function firstOf(signals) {
  const first = new AbortController();
  for (const each of signals) {
    if (each.aborted) first.abort();
    each.addEventListener("abort", () => first.abort(), { signal: first.signal });
  }
  return first.signal;
}
