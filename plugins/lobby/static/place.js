// The account's place in the queue, as the server last gave it.

/** @import { Api, Page } from "/web/kit.js" */

/**
 * It fires `change`. It has an `entry` while the account waits, and then a `match` until that game starts or
 * falls through. `ended` is why the last wait or match is over.
 * @type {EventTarget & {entry: Api.LobbyOwnEntry | null, match: Api.LobbyMatchFound | null, ended: string | null}}
 */
export const place = Object.assign(new EventTarget(), { entry: null, match: null, ended: null });

/** @param {Partial<Pick<typeof place, "entry" | "match" | "ended">>} known */
function set({ entry = null, match = null, ended = null }) {
  Object.assign(place, { entry: match ? null : entry, match, ended });
  place.dispatchEvent(new Event("change"));
}

/** @param {Page} page It must last for the whole visit. */
export function followPlace(page) {
  page.on("READY", ({ queue, table_game: seat }) => {
    if (seat) set({ match: queue?.match });
    else set(queue ?? { ended: place.entry && "disconnected" });
  });
  page.on("QUEUE_UPDATE", ({ entry, reason }) => set({ entry, ended: reason }));
  page.on("MATCH_FOUND", (match) => set({ match }));
  page.on("TABLE_GAME_UPDATE", ({ view }) => {
    if (place.match && view.viewer_position !== null && view.summary.status === "playing") set({});
  });
  page.on("account", () => page.user || set({}));
}

/**
 * Resolves once there is something to show.
 * @param {AbortSignal} signal
 */
export async function awaitPlace(signal) {
  while (!(place.entry || place.match))
    await new Promise((resolve) => place.addEventListener("change", resolve, { once: true, signal }));
}
