// Asking to wait for a game, and describing a wait. What follows is the server's to say: place.js has that.

import { h } from "/web/kit.js";
import { place } from "./place.js";

/** @import { Api, Page, PageGame, Terms } from "/web/kit.js" */

/** @typedef {Omit<Terms, "players"> & {players?: number | null | unknown[], player_count?: number | null, partner_id?: string}} Asked */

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
 * Waits for a table like this one, besides any other that the account waits for.
 * @param {Page} page @param {Asked} terms @param {string} [name]
 */
export const join = (page, terms, name) => ask(page, { ...requestFor(terms), partner_id: terms.partner_id }, name);

/**
 * Sends a request as the server gave it, so that it names the very same wait.
 * @param {Page} page @param {Api.LobbyQueueRequest} request @param {string} [name]
 */
export async function ask(page, request, name) {
  await Promise.all([page.allowChime(), page.ensureAccount(name)]);
  await page.api("PUT", "/lobby/queue", { ...request, also: true, keep_place: true });
}

/** @param {Page} page */
export const leave = (page) => page.api("DELETE", "/lobby/queue");

/**
 * Joins, and goes to the home page, which shows the wait.
 * @param {Page} page @param {Asked} terms @param {string} [name]
 */
export async function findPlayers(page, terms, name) {
  await join(page, terms, name);
  if (!(place.match || page.seat)) page.go("#/");
}

/** @param {PageGame} game @param {Terms} terms */
export function termsLine(game, terms) {
  const line = h("small");
  game.describeTerms(terms).then((text) => line.append(text));
  return line;
}

/**
 * More can wait than a table seats, while ratings or blocks keep them apart. One is then still wanted.
 * @param {Page} page @param {Api.LobbyWaiting} waiting
 */
export const headCount = ({ t }, { count, seats }) => t("hall.waiting", { count: Math.min(count, seats - 1), seats });
