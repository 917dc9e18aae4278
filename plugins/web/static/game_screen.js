// A read-only board that fills a plugin's screen.

import { h, redraw } from "./dom.js";
import { showStage } from "./stage.js";
import { tableHeading } from "./table_heading.js";
import { termsLine } from "./terms.js";

/** @import { GameScreen, StageUpdate } from "/web/kit.js" */
/** @import { Game } from "./site.js" */

/**
 * @param {HTMLElement} root @param {Game} game @param {GameScreen} screen @param {AbortSignal} signal
 * @returns {Promise<(update: StageUpdate) => unknown>}
 */
export async function showGame(root, game, { back, facts = [], controls, footer, record, frames, goTo }, signal) {
  const body = h("div");
  const extras = { history: frames && { frames: () => frames, goTo }, summary: record && (() => record) };
  const update = await showStage(body, game, { signal }, extras);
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
  return (state) => update({ sides: record?.sides, events: frames?.[state.step ?? -1]?.events, ...state });
}
