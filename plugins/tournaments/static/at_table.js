// At a tournament's table: which round it is, and the way back to the standings.

import { link, must, redraw } from "/web/kit.js";

/** @import { PageAt } from "/web/kit.js" */

export { words } from "./words.js";

const READING_MS = 8000;

/** @param {HTMLElement} root @param {PageAt<"table">} page */
export function mount(root, page) {
  const { tournament, round } = must(must(page.table).summary.labels);
  const standings = `#/tournaments/${tournament}`;
  redraw(root, link(`${page.t("round", { round })} · ${page.t("standings")}`, standings, "small"));
  /** @type {number | undefined} */
  let timer;
  const returnOnceEnded = () => {
    const { table } = page;
    if (table?.summary.status === "ended" && table.viewer_position !== null)
      timer ??= setTimeout(() => page.seat || page.go(standings), READING_MS);
  };
  page.on("table", returnOnceEnded);
  page.signal.addEventListener("abort", () => clearTimeout(timer));
  returnOnceEnded();
}
