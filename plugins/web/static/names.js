// The names of people. When two that the page has met look alike, each gets a tag such as "#0412 ".
// It goes first, so that it still shows where a name is cut short.

import { t } from "./language.js";

const namesakes = new Map();
const lookOf = new Map();
const users = new Map();
const formerNames = new Map();

export const plainName = (user) => user.global_name?.trim() || user.username;

/** Equal for names that differ only in case, accents, spacing, or a tag that was typed in. */
const look = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Z}\p{DI}]/gu, "")
    .replace(/^(#[\d-]{4,})+/, "")
    .replaceAll("ı", "i");

export const knownUser = (id) => users.get(id);

/** Note a user as the server has them now. Returns whether their name has changed. */
export function noteUser(user) {
  const known = users.get(user.id);
  const isRenamed = Boolean(known) && plainName(known) !== plainName(user);
  if (isRenamed) formerNames.set(user.id, new Set(formerNames.get(user.id)).add(plainName(known)));
  users.set(user.id, user);
  noteName(user);
  return isRenamed;
}

/** Returns the discriminators, by ID, of all whose name looks like this user's. */
function noteName(user) {
  const key = look(plainName(user));
  namesakes.get(lookOf.get(user.id))?.delete(user.id);
  lookOf.set(user.id, key);
  if (!namesakes.has(key)) namesakes.set(key, new Map());
  return namesakes.get(key).set(user.id, user.discriminator);
}

/** A copy of a user from before a change of name, such as a message's author, gives the new name. */
export function nameOf(copy) {
  if (!copy) return t("someone");
  const user = formerNames.get(copy.id)?.has(plainName(copy)) ? users.get(copy.id) : copy;
  const alike = [...noteName(user).values()];
  if (alike.length < 2) return plainName(user);
  const isUnique = alike.filter((each) => each === user.discriminator).length < 2;
  return `#${user.discriminator}${isUnique ? "" : `-${user.id.slice(-6)}`} ${plainName(user)}`;
}
