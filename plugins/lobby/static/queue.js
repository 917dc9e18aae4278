// Asking to wait for a game. What follows is the server's to say: place.js has that.

/** @import { Page, Terms } from "/web/kit.js" */

/** @typedef {Omit<Terms, "players"> & {players?: number | null | unknown[], player_count?: number | null, bots_after?: number | null}} Asked */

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

/** @param {Page} page @param {Asked} terms @param {string} [name] */
export async function join(page, terms, name) {
  await Promise.all([page.allowChime(), page.ensureAccount(name)]);
  await page.api("PUT", "/lobby/queue", { ...requestFor(terms), bots_after: terms.bots_after, keep_place: true });
}

/** @param {Page} page */
export const leave = (page) => page.api("DELETE", "/lobby/queue");
