// The account's place in the queue, as the server last gave it.

/** @import { Api, Page } from "/web/kit.js" */

/**
 * It fires `change`. It has `entries` while the account waits, and then a `match` until that game starts or
 * falls through. `ended` is why the last wait or match is over.
 * @type {EventTarget & {entries: Api.LobbyOwnEntry[], match: Api.LobbyMatchFound | null, ended: string | null}}
 */
export const place = Object.assign(new EventTarget(), { entries: [], match: null, ended: null });

/** @param {Partial<Api.LobbyQueueUpdate & Pick<typeof place, "match" | "ended">>} known */
function set({ entry, others = [], match = null, ended = null }) {
  Object.assign(place, { entries: entry && !match ? [...others, entry] : [], match, ended });
  place.dispatchEvent(new Event("change"));
}

/** @param {Page} page It must last for the whole visit. */
export function followPlace(page) {
  page.on("READY", ({ queue, table_game: seat }) => {
    if (seat) set({ match: queue?.match });
    else set(queue ?? { ended: place.entries.length ? "disconnected" : null });
  });
  page.on("QUEUE_UPDATE", (update) => set({ ...update, ended: update.reason }));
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
  while (!(place.entries.length || place.match))
    await new Promise((resolve) => place.addEventListener("change", resolve, { once: true, signal }));
}
