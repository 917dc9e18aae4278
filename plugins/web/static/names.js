// The names of people. When two that the page has met look alike, each gets a tag such as "#0412 ".
// It goes first, so that it still shows where a name is cut short.

import { t } from "./language.js";

const namesakes = new Map();
const lookOf = new Map();

export const plainName = (user) => user.global_name?.trim() || user.username;

/** Equal for names that differ only in case, accents, spacing, or a tag that was typed in. */
const look = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Z}\p{DI}]/gu, "")
    .replace(/^(#[\d-]{4,})+/, "")
    .replaceAll("ı", "i");

/** Returns the discriminators, by ID, of all whose name looks like this user's. */
export function noteName(user) {
  const key = look(plainName(user));
  namesakes.get(lookOf.get(user.id))?.delete(user.id);
  lookOf.set(user.id, key);
  if (!namesakes.has(key)) namesakes.set(key, new Map());
  return namesakes.get(key).set(user.id, user.discriminator);
}

export function nameOf(user) {
  if (!user) return t("someone");
  const alike = [...noteName(user).values()];
  if (alike.length < 2) return plainName(user);
  const isUnique = alike.filter((each) => each === user.discriminator).length < 2;
  return `#${user.discriminator}${isUnique ? "" : `-${user.id.slice(-6)}`} ${plainName(user)}`;
}
