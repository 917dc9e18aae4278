// The public link: standings and live tables that fill a television, with no account.

import { h, link, notice, redraw } from "/web/kit.js";
import { bracket, entries, heading, namesOf, standings, tables } from "./figures.js";
import { poll } from "./polling.js";

/** @import { Api, Fields, PageAt } from "/web/kit.js" */
/** @import { Pairing, Tournament } from "./figures.js" */

export { words } from "./words.js";

const EVERY_MS = 3000;
const MOVES_MS = 1500;
const SCROLL_MS = 8000;

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  const { t } = page;
  const [id, pairingId] = page.path;
  if (pairingId) return showTable(root, page);
  /** @param {Pairing} pairing */
  const controls = (pairing) => pairing.status === "playing" && link(t("watch"), `#/live/${id}/${pairing.id}`, "small");
  const lists = () => [...root.querySelectorAll(".tourney-scroll")];
  /** @param {Tournament | null} event */
  function draw(event) {
    if (!event) return redraw(root, notice(t("error.UNKNOWN_TOURNAMENT")));
    const scrolled = lists().map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop }));
    const play = () =>
      event.format === "knockout" ? bracket(page, event, controls) : tables(page, event, event.round, controls);
    const parts = event.round ? [standings(page, event), play()] : entries(page, event);
    redraw(root, heading(page, event), h("div", { class: "tourney-parts" }, parts));
    for (const [at, list] of lists().entries()) list.scrollTo(scrolled[at]);
  }
  root.classList.add("tourney-live");
  await poll(page, `/tournaments/${id}/public`, EVERY_MS, draw);
  // Nobody scrolls a television, so whatever does not fit turns its own pages.
  const timer = setInterval(() => {
    for (const list of lists().filter((each) => !each.matches(":hover, :focus-within"))) {
      const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
      list.scrollTop = isAtEnd ? 0 : list.scrollTop + 0.9 * list.clientHeight;
    }
  }, SCROLL_MS);
  page.signal.addEventListener("abort", () => clearInterval(timer));
}

/** One game, until its table goes on to another. @param {HTMLElement} root @param {PageAt<"screen">} page */
async function showTable(root, page) {
  const [id, pairingId] = page.path;
  const event = await page.api("GET", `/tournaments/${id}/public`);
  const back = { href: `#/live/${id}`, label: event.name };
  const update = await page.showGame(root, event.table.game, { back });
  /** @param {Api.TournamentsLiveTable | null} table */
  function draw(table) {
    if (!table) return page.go(back.href, { replace: true });
    const seats = table.sides
      .flat()
      .map((position) => ({ position, user_id: "0", bot: !(position in table.user_ids) }));
    const players = page.players(seats);
    for (const [position, number] of Object.entries(table.user_ids))
      Object.assign(players[Number(position)], { id: null, name: namesOf(page, event, [number]) });
    return update({
      view: /** @type {Fields} */ (table.view),
      position: null,
      players,
      result: table.result,
      sides: event.partners ? table.sides : undefined,
    });
  }
  await poll(page, `/tournaments/${id}/public/pairings/${pairingId}`, MOVES_MS, draw);
}
