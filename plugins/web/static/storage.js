// JSON values in `localStorage`, which all tabs share.

export function readStored(key) {
  return JSON.parse(localStorage.getItem(`oyunhane.${key}`));
}

export function writeStored(key, value) {
  if (value == null) localStorage.removeItem(`oyunhane.${key}`);
  else localStorage.setItem(`oyunhane.${key}`, JSON.stringify(value));
}

export function persistentStore(key) {
  return {
    get: (name) => readStored(key)?.[name] ?? null,
    set: (name, value) => writeStored(key, { ...readStored(key), [name]: value }),
  };
}

export function memoryStore() {
  const values = new Map();
  return { get: (name) => values.get(name) ?? null, set: (name, value) => void values.set(name, value) };
}

/** A store kept under one name of another. It reads as empty once `scope` is not what it was written for. */
export function scopedStore(store, key, scope) {
  const values = () => (store.get(key)?.scope === scope ? store.get(key).values : {});
  return {
    get: (name) => values()[name] ?? null,
    set: (name, value) => store.set(key, { scope, values: { ...values(), [name]: value } }),
  };
}
