// Keeping a screen up to date with a route that has an ETag.

import { isRefusal } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

/**
 * Calls `show` with each new answer, and with null if there is no such thing. Resolves, after the
 * first answer, to a function that asks again at once.
 * @template Data
 * @param {Page} page @param {string} path @param {number} everyMs @param {(data: Data | null) => unknown} show
 */
export async function poll(page, path, everyMs, show) {
  /** @type {string | null} */
  let etag = null;
  let latest = 0;
  async function ask() {
    const number = ++latest;
    try {
      const response = await page.fetch("GET", path, undefined, etag);
      const data = response.status === 304 ? null : await response.json().catch(() => null);
      if (!data || number !== latest || page.signal.aborted) return;
      etag = response.headers.get("ETag");
      await show(data);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (isRefusal(error, "UNKNOWN_TOURNAMENT", "UNKNOWN_PAIRING", "INVALID_FORM_BODY")) await show(null);
    }
  }
  const later = () =>
    setTimeout(() => page.signal.aborted || (document.hidden ? later() : ask().finally(later)), everyMs);
  await ask();
  later();
  return ask;
}
