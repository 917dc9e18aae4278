// The page's own buttons beside a board: the score sheet, the log and the rules. Each loads when it is opened.
// A wide screen also keeps the sheet and the log in view.

import { loaded } from "./api.js";
import { h, redraw, redrawer, svg } from "./dom.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { applyRecordStyles } from "./site.js";
import { dialog, whileBusy } from "./widgets.js";

/** @import { Frame, TableRecord } from "/web/kit.js" */
/** @import { Game } from "./site.js" */
/** @import { StageState } from "./stage.js" */

/**
 * `history` is given where there is a log, and `summary` where the table has terms.
 * @typedef {object} Records
 * @property {{frames: () => Frame[] | Promise<Frame[]>, goTo?: (step: number) => void}} [history]
 * @property {() => TableRecord} [summary]
 */

const WIDE = matchMedia("(min-width: 1200px) and (min-height: 600px) and (min-aspect-ratio: 5/4)");
const ICONS = {
  sheet: "M4 4h16v16H4zM4 9h16M4 15h16M10 4v16",
  log: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  rules: "M8 8a4 4 0 1 1 6 3.5c-1.4.8-2 1.5-2 3.5M12 20v.01",
};

/** @param {string} label @param {string} icon @param {() => unknown} work @returns {HTMLButtonElement} */
export function toolButton(label, icon, work) {
  /** @type {HTMLButtonElement} */
  const element = h(
    "button",
    { type: "button", class: "button", "aria-label": label, title: label, onclick: () => whileBusy(element, work) },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icon })),
  );
  return element;
}

/** @param {Game} game @param {Records} records @param {AbortSignal} signal */
export function stageTools(game, { history, summary }, signal) {
  /** @type {Set<() => unknown>} */
  const drawers = new Set();
  const side = h("div", { class: "card stage-side", hidden: true });
  /** @type {StageState} */
  let state;

  const parts = {
    async sheet() {
      const { drawSheet } = await loaded(import("./sheet.js"));
      const element = h("div", {
        class: "sheet-box scroll-box",
        role: "region",
        "aria-label": t("sheet"),
        tabindex: 0,
      });
      const drawOnce = redrawer(element);
      const draw = () => drawOnce([state.view.match, state.players, state.result], () => drawSheet(game, state));
      return { element, draw };
    },
    async log() {
      const { element, draw } = await (await loaded(import("./log.js"))).makeLog(game, history?.goTo);
      return { element, draw: async () => draw(await must(history).frames(), state) };
    },
  };

  /** @param {"sheet" | "log"} name */
  async function open(name) {
    const [{ element, draw }] = await Promise.all([parts[name](), applyRecordStyles()]);
    if (signal.aborted) return;
    const box = dialog(t(name), element);
    box.classList.add("lasting");
    drawers.add(draw);
    box.addEventListener("close", () => drawers.delete(draw));
    if (history?.goTo)
      element.addEventListener(
        "click",
        ({ target }) => /** @type {Element} */ (target).closest("button") && box.close(),
      );
    await draw();
  }

  async function fillSide() {
    if (!WIDE.matches || !history || !state || !side.hidden) return;
    side.hidden = false;
    await applyRecordStyles();
    const made = await Promise.all([...(state.view.match?.sheet ? [parts.sheet()] : []), parts.log()]);
    redraw(
      side,
      made.map((part) => part.element),
    );
    for (const { draw } of made) drawers.add(draw);
    drawAll();
  }

  function drawAll() {
    for (const draw of drawers) draw();
  }

  const showRules = async () => (await loaded(import("./rules.js"))).showRules(game, summary?.());
  const [sheet, log] = /** @type {const} */ (["sheet", "log"]).map((name) =>
    toolButton(t(name), ICONS[name], () => open(name)),
  );
  for (const each of [sheet, log]) each.classList.add("also-at-side");
  WIDE.addEventListener("change", fillSide, { signal });

  return {
    buttons: [sheet, history && log, (game.module.rules || summary) && toolButton(t("rules"), ICONS.rules, showRules)],
    side,
    async pastEvents() {
      const end = (state.step ?? Infinity) + 1;
      return ((await history?.frames()) ?? []).slice(0, end).flatMap(({ events }) => events);
    },
    /** @param {StageState} latest */
    update(latest) {
      state = latest;
      sheet.hidden = !state.view.match?.sheet;
      drawAll();
      fillSide();
    },
  };
}
