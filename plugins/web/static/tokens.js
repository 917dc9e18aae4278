// The browser's tokens, each with the ID of the store that knows it. They are kept in storage and in an
// HttpOnly cookie, which outlasts storage in Safari.
//
// A server that has lost its data refuses every token, so only a token's own store can end it. The others
// are tried on whichever store serves, because a restored backup may have a new ID.

import { api, isRefusal, readJson } from "./api.js";
import { readStored, writeStored } from "./storage.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Refusal } from "./api.js" */

/**
 * The store of each token.
 * @typedef {Record<string, string | null>} Changes
 */

const UNKNOWN_STORE = "";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Apply `changes`, in which null forgets a token, and renew the cookie. Resolves to `{store, tokens}`.
 * @param {Changes} [changes] @returns {Promise<Api.WebKeptTokens>}
 */
function keep(changes = {}) {
  const turn = queue.then(() => exchange(changes));
  queue = turn.catch(() => {});
  return turn;
}

/** @param {Changes} changes @returns {Promise<Api.WebKeptTokens>} */
async function exchange(changes) {
  const tokens = { ...readStored("tokens"), ...changes };
  const own = Object.fromEntries(
    Object.entries(tokens).flatMap(([token, store]) => (store === null ? [] : [[token, store]])),
  );
  writeStored("tokens", own);
  try {
    /** @type {Api.WebKeptTokens} */
    const kept = await readJson("POST", "/web/tokens", { tokens }, null);
    writeStored("tokens", kept.tokens);
    return kept;
  } catch (error) {
    // Behind a proxy that hides the site's origin from the server there is no cookie, and storage must do.
    if (!isRefusal(error, "ACCESS_DENIED")) throw error;
    /** @type {Api.WebSite} */
    const { store } = await readJson("GET", "/web/site");
    return { store, tokens: own };
  }
}

/** @param {Api.WebKeptTokens} tokens */
const tokensOf = ({ store, tokens }) => Object.keys(tokens).filter((token) => tokens[token] === store);

/**
 * The changes that leave this token, or none, as the only one of the store that serves.
 * @param {Api.WebKeptTokens} kept @param {string | null} token @returns {Changes}
 */
const replacing = (kept, token) => ({
  ...Object.fromEntries(tokensOf(kept).map((other) => [other, null])),
  ...(token && { [token]: kept.store }),
});

/**
 * Keep a token that the server has just issued.
 * @param {string} token
 */
export const keepToken = async (token) => keep(replacing(await keep(), token));

/**
 * Forget a token that its own store has revoked. With `alone`, any others of that store stay.
 * @param {string} token @param {{alone: boolean}} fields
 */
export function dropToken(token, { alone }) {
  const tokens = readStored("tokens") ?? {};
  const others = !alone && tokens[token] && replacing({ store: tokens[token], tokens }, null);
  return keep({ ...others, [token]: null });
}

/**
 * A suspended account gets 403, and its token is still good.
 * @param {string} token
 */
async function isKnown(token) {
  /** @type {Refusal | null} */
  const refusal = await api("GET", "/users/@me", undefined, token).then(
    () => null,
    (error) => error,
  );
  if (refusal && refusal.status !== 401 && refusal.status !== 403) throw refusal;
  return refusal?.status !== 401;
}

/**
 * Store as the browser's token the one that this server knows, or none. With `doubting`, the present one
 * is checked even if this store issued it. Resolves to whether that was set aside for another store.
 * @param {{doubting?: boolean}} [fields] @returns {Promise<boolean>}
 */
export async function chooseToken({ doubting = false } = {}) {
  const kept = await keep();
  const present = readStored("token");
  const candidates = new Set(
    [present, ...tokensOf(kept), ...Object.keys(kept.tokens)].filter((token) => token !== null),
  );
  if (!candidates.size || (present && kept.tokens[present] === kept.store && !doubting)) return false;
  /** @type {string | null} */
  let chosen = null;
  for (const token of candidates) if (!chosen && (await isKnown(token))) chosen = token;
  // The answers may have come from another store, or another tab may have signed in meanwhile.
  if ((await keep()).store !== kept.store || readStored("token") !== present) return chooseToken({ doubting });
  const unfiled = present && !kept.tokens[present] && { [present]: UNKNOWN_STORE };
  const { tokens } = await keep({ ...unfiled, ...replacing(kept, chosen) });
  if (readStored("token") === present) writeStored("token", chosen);
  return !chosen && present !== null && present in tokens;
}
