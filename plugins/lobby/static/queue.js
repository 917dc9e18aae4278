// The account's place in the queue, and what this tab does when a match is found.

import { report, toast } from "/web/kit.js";

/** It fires `change`. `entry` is `{request, since}` while the account waits. */
export const queue = Object.assign(new EventTarget(), { entry: null });

// The request that this tab made. Only that tab sits down by itself.
let own = null;
// The match that this tab has gone to, with the request that led to it.
let sitting = null;
let following = false;

function setEntry(entry) {
  queue.entry = entry;
  queue.dispatchEvent(new Event("change"));
}

/** What to ask for, to get a table like that of a summary, an entry or the opening dialog. Unranked ones are casual. */
export function requestFor({ game, speed, ranked, options, players, player_count, minutes, increment, draw_offers, casual = !ranked }) {
  return { game, speed, ranked, options, players: Array.isArray(players) ? player_count : players, minutes, increment, draw_offers, casual };
}

/** Resolves to whether a match has come already. */
export async function join(page, terms, name) {
  await page.ensureAccount(name);
  own = { ...requestFor(terms), bots_after: terms.bots_after };
  sitting = null;
  await page.api("PUT", "/lobby/queue", own);
  return sitting !== null;
}

export async function leave(page) {
  own = null;
  await page.api("DELETE", "/lobby/queue");
  setEntry(null);
}

/** Keep up with the gateway from now on. `page` must last for the whole visit. */
export function follow(page) {
  if (following) return;
  following = true;
  const readReady = ({ queue: state }) => {
    setEntry(state?.entry ?? null);
    if (state?.match) goToMatch(page, state.match);
  };
  page.on("READY", readReady);
  // An entry ends with its socket, as when a phone changes network.
  page.on("online", () => own && !queue.entry && !sitting && page.api("PUT", "/lobby/queue", own).catch(giveUp));
  page.on("account", () => page.user || setEntry((own = null)));
  if (page.ready.queue) readReady(page.ready);
}

export function hear(page, name, data) {
  follow(page);
  if (name === "MATCH_FOUND") return goToMatch(page, data);
  const { entry, reason } = data;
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

function giveUp(error) {
  if (error.code !== "OFFLINE") own = null;
  report(error);
}

async function goToMatch(page, match) {
  setEntry(null);
  if (sitting?.seated || (!own && document.hidden)) return;
  const position = own ? match.position : null;
  const going = (sitting = { ...match, own, seated: true });
  // A match can come with READY, or be replayed by a Resume.
  if (!page.online) await new Promise((resolve) => page.on("online", resolve));
  await page.goToTable(match.channel_id, match.slot, position).then(
    () => sitting === going && (own = null),
    (error) => {
      going.seated = false;
      report(error);
    },
  );
}
