// What this browser remembers between visits.

export function recall(key) {
  return JSON.parse(localStorage.getItem(`oyunhane.${key}`));
}

export function remember(key, value) {
  if (value == null) localStorage.removeItem(`oyunhane.${key}`);
  else localStorage.setItem(`oyunhane.${key}`, JSON.stringify(value));
}

export function lastingStore(key) {
  return {
    get: (name) => recall(key)?.[name] ?? null,
    set: (name, value) => remember(key, { ...recall(key), [name]: value }),
  };
}

export function passingStore() {
  const values = new Map();
  return { get: (name) => values.get(name) ?? null, set: (name, value) => void values.set(name, value) };
}
