// Taking a player to their table, and the standing line that counts down to it.

import { button, countdown, h, link, redraw, report, toast } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export { words } from "./words.js";

/** @type {Api.TournamentsTableCall | null} */
let called = null;
/** @type {Api.TournamentsUpdate | null} */
let coming = null;

/** @param {Page} page @param {HTMLElement} line */
export function hearReady(page, line) {
  const own = page.ready?.tournaments;
  coming = own?.entered.find((update) => update.next_at) ?? null;
  called = null;
  return own?.calls[0] ? hearCall(page, line, own.calls[0]) : draw(page, line);
}

/**
 * A tab that nobody is looking at only shows the call.
 * @param {Page} page @param {HTMLElement} line @param {Api.TournamentsTableCall} call
 */
export async function hearCall(page, line, call) {
  [called, coming] = [call, null];
  draw(page, line);
  if (!page.online) await new Promise((resolve) => page.on("online", resolve));
  if (!document.hidden && called === call) await answer(page, line, call).catch(report);
}

/** @param {Page} page @param {HTMLElement} line @param {Api.TournamentsUpdate} update */
export function hearUpdate(page, line, update) {
  const { tournament_id: id, status, name, round } = update;
  if (update.next_at) coming = update;
  else if (coming?.tournament_id === id) coming = null;
  if (called?.tournament_id === id && (update.next_at || status !== "running" || round > called.round)) called = null;
  if (status === "canceled")
    toast(page.t(update.cancel_reason === "too_few" ? "news.too_few" : "news.canceled", { name }));
  draw(page, line);
}

/** @param {Page} page @param {HTMLElement} line */
export function draw(page, line) {
  const { t } = page;
  if (!page.ready) called = coming = null;
  const call = called;
  if (call) {
    const go = button(t("call.go"), () => answer(page, line, call), { class: "small primary" });
    return redraw(line, h("span", {}, t("call.line", { round: call.round })), go);
  }
  redraw(
    line,
    coming?.next_at && [
      h(
        "span",
        {},
        t(coming.round ? "next.round" : "next.start"),
        " ",
        countdown({ until: Date.parse(coming.next_at) }),
      ),
      link(coming.name, `#/tournaments/${coming.tournament_id}`, "small tourney-name"),
    ],
  );
}

/**
 * The call stands only for someone who chose to stay at another table.
 * @param {Page} page @param {HTMLElement} line @param {Api.TournamentsTableCall} call
 */
async function answer(page, line, call) {
  const { channel_id, slot, position } = call;
  const isThere = page.seat?.channel_id === channel_id && page.seat.slot === slot;
  let stays = false;
  try {
    stays = !(await page.goToTable(channel_id, slot, isThere ? null : position));
  } finally {
    if (called === call && !stays) called = null;
    draw(page, line);
  }
}
