// The account's place in the queue, and what this tab does when a match is found.

import { isRefusal, report, toast } from "/web/kit.js";

/** @import { Api, Page, Ready, Terms } from "/web/kit.js" */

/** @typedef {Omit<Terms, "players"> & {players?: number | null | unknown[], player_count?: number | null, bots_after?: number | null}} Asked */

/**
 * It fires `change`. It has an `entry` while the account waits.
 * @type {EventTarget & {entry: Api.LobbyOwnEntry | null}}
 */
export const queue = Object.assign(new EventTarget(), { entry: null });

// The request that this tab made. Only that tab sits down by itself.
/** @type {Api.LobbyQueueRequest | null} */
let own = null;
// The match that this tab has gone to, with the request that led to it.
/** @type {Api.LobbyMatchFound & {own: Api.LobbyQueueRequest | null, seated: boolean} | null} */
let sitting = null;
let following = false;

/** @param {Api.LobbyOwnEntry | null} entry */
function setEntry(entry) {
  queue.entry = entry;
  queue.dispatchEvent(new Event("change"));
}

/**
 * What to ask for, to get a table like that of a summary, an entry or the opening dialog. Unranked ones are casual.
 * @param {Asked} asked
 */
export function requestFor({
  game,
  speed,
  ranked,
  options,
  players,
  player_count,
  minutes,
  increment,
  draw_offers,
  grace_seconds,
  casual = !ranked,
}) {
  return {
    game,
    speed,
    ranked,
    options,
    players: Array.isArray(players) ? player_count : players,
    minutes,
    increment,
    draw_offers,
    grace_seconds,
    casual,
  };
}

/**
 * Resolves to whether a match has come already.
 * @param {Page} page @param {Asked} terms @param {string} [name]
 */
export async function join(page, terms, name) {
  await page.ensureAccount(name);
  own = { ...requestFor(terms), bots_after: terms.bots_after };
  sitting = null;
  await page.api("PUT", "/lobby/queue", own);
  return sitting !== null;
}

/** @param {Page} page */
export async function leave(page) {
  own = null;
  await page.api("DELETE", "/lobby/queue");
  setEntry(null);
}

/**
 * Keep up with the gateway from now on. `page` must last for the whole visit.
 * @param {Page} page
 */
export function follow(page) {
  if (following) return;
  following = true;
  /** @param {Ready} ready */
  const readReady = ({ queue: state }) => {
    setEntry(state?.entry ?? null);
    if (state?.match) goToMatch(page, state.match);
  };
  page.on("READY", readReady);
  // An entry ends with its socket, as when a phone changes network.
  page.on("online", () => own && !queue.entry && !sitting && page.api("PUT", "/lobby/queue", own).catch(giveUp));
  page.on("account", () => {
    if (page.user) return;
    own = null;
    setEntry(null);
  });
  if (page.ready?.queue) readReady(page.ready);
}

/** @param {Page} page @param {Api.LobbyMatchFound} match */
export function hearMatch(page, match) {
  follow(page);
  return goToMatch(page, match);
}

/** @param {Page} page @param {Api.LobbyQueueUpdate} update */
export function hearUpdate(page, { entry, reason }) {
  follow(page);
  setEntry(entry);
  if (reason === "returned") {
    own = sitting?.own ?? own;
    toast(page.t("queue.returned"));
    if (sitting && location.hash.endsWith(`${sitting.channel_id}/${sitting.slot}`)) page.go("#/", { replace: true });
  }
  if (reason === "no_show") toast(page.t("queue.missed"));
  if (reason === "refused") toast(page.t("queue.refused"));
  if (!entry && reason !== "disconnected") own = null;
  sitting = null;
}

/** @param {unknown} error */
function giveUp(error) {
  if (!isRefusal(error, "OFFLINE")) own = null;
  report(error);
}

/** @param {Page} page @param {Api.LobbyMatchFound} match */
async function goToMatch(page, match) {
  setEntry(null);
  if (sitting?.seated || (!own && document.hidden)) return;
  const position = own ? match.position : null;
  const going = { ...match, own, seated: true };
  sitting = going;
  // A match can come with READY, or be replayed by a Resume.
  if (!page.online) await new Promise((resolve) => page.on("online", resolve));
  await page.goToTable(match.channel_id, match.slot, position).then(
    () => {
      if (sitting === going) own = null;
    },
    (error) => {
      going.seated = false;
      report(error);
    },
  );
}
