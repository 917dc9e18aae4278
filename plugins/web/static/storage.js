// JSON values in `localStorage`, which all tabs share. Where the browser refuses storage, they last for the visit.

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
 * Put memory in the place of a storage, for the scripts of plugins too. It starts with whatever can be read.
 * @param {"localStorage" | "sessionStorage"} name
 */
function replaceStorage(name) {
  /** @type {Map<string, string>} */
  const items = new Map();
  try {
    for (const [key, text] of Object.entries(window[name])) items.set(key, text);
  } catch {
    // It is blocked, and not just full.
  }
  /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
  const value = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => void items.set(key, String(text)),
    removeItem: (key) => void items.delete(key),
  };
  Object.defineProperty(window, name, { value, configurable: true });
}

/** @param {"localStorage" | "sessionStorage"} name @param {string} key @param {string} text */
function setItem(name, key, text) {
  try {
    window[name].setItem(key, text);
  } catch {
    replaceStorage(name);
    window[name].setItem(key, text);
  }
}

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  setItem(name, "oyunhane.probe", "");
  window[name].removeItem("oyunhane.probe");
}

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
  else setItem("localStorage", `oyunhane.${key}`, JSON.stringify(value));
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
