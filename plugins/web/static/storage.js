// JSON values in `localStorage`, which all tabs share.

/** @import { Fields, Store } from "/web/kit.js" */
/** @import { ChosenTerms } from "./terms_form.js" */

/** @typedef {`${"guest" | "table" | "lobby" | "plugin"}.${string}`} StoreKey */
/** @typedef {Named & Record<StoreKey, Fields> & Record<`terms.${string}`, ChosenTerms>} Stored */

/**
 * @typedef {object} Named
 * @property {string} token
 * @property {Record<string, string>} tokens
 * @property {string} name
 * @property {string} language
 * @property {string} after_signin
 * @property {Record<string, string>} invites
 */

/**
 * @template {keyof Stored} Key
 * @param {Key} key @returns {Stored[Key] | null}
 */
export function readStored(key) {
  return JSON.parse(localStorage.getItem(`oyunhane.${key}`) ?? "null");
}

/**
 * @template {keyof Stored} Key
 * @param {Key} key @param {Stored[Key] | null} value
 */
export function writeStored(key, value) {
  if (value == null) localStorage.removeItem(`oyunhane.${key}`);
  else localStorage.setItem(`oyunhane.${key}`, JSON.stringify(value));
}

/**
 * @template [Values=Fields]
 * @param {StoreKey} key @returns {Store<Values>}
 */
export function persistentStore(key) {
  return {
    get: (name) => /** @type {Values | null} */ (readStored(key))?.[name] ?? null,
    set: (name, value) => writeStored(key, { ...readStored(key), [name]: value }),
  };
}

/** @returns {Store} */
export function memoryStore() {
  /** @type {Map<string, unknown>} */
  const values = new Map();
  return { get: (name) => values.get(name) ?? null, set: (name, value) => void values.set(name, value) };
}

/**
 * A store kept under one name of another. It reads as empty once `scope` is not what it was written for.
 * @param {Store} store @param {string} key @param {unknown} scope @returns {Store}
 */
export function scopedStore(store, key, scope) {
  function values() {
    const kept = /** @type {{scope: unknown, values: Fields} | null} */ (store.get(key));
    return kept && kept.scope === scope ? kept.values : {};
  }
  return {
    get: (name) => values()[name] ?? null,
    set: (name, value) => store.set(key, { scope, values: { ...values(), [name]: value } }),
  };
}
