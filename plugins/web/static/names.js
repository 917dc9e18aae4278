// The names of people. When two that the page has met look alike, each gets a tag such as "#0412 ".
// It goes first, so that it still shows where a name is cut short.

import { t } from "./language.js";
import { must } from "./must.js";

/** @import { Api } from "/web/kit.js" */

/** @type {Map<string, Map<string, string>>} */
const namesakes = new Map();
/** @type {Map<string, string>} */
const lookOf = new Map();
/** @type {Map<string, Api.PartialUser>} */
const users = new Map();
/** @type {Map<string, Set<string>>} */
const formerNames = new Map();

/** @param {Api.PartialUser} user */
export const plainName = (user) => user.global_name?.trim() || user.username;

/**
 * Equal for names that differ only in case, accents, spacing, or a tag that was typed in.
 * A script's own marks, such as the vowels of Devanagari, are no accents.
 * @param {string} name
 */
const look = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{Script=Inherited}\p{Z}\p{DI}]/gu, "")
    .replace(/^(#[\d-]{4,})+/, "")
    .replaceAll("ı", "i");

/** @param {string} id */
export const knownUser = (id) => users.get(id);

/**
 * Note a user as the server has them now. Returns whether their name has changed.
 * @param {Api.PartialUser} user
 */
export function noteUser(user) {
  const known = users.get(user.id);
  const isRenamed = known !== undefined && plainName(known) !== plainName(user);
  if (isRenamed) formerNames.set(user.id, new Set(formerNames.get(user.id)).add(plainName(known)));
  users.set(user.id, user);
  noteName(user);
  return isRenamed;
}

/**
 * Returns the discriminators, by ID, of all whose name looks like this user's.
 * @param {Api.PartialUser} user
 */
function noteName(user) {
  const key = look(plainName(user));
  const before = lookOf.get(user.id);
  if (before !== undefined) namesakes.get(before)?.delete(user.id);
  lookOf.set(user.id, key);
  if (!namesakes.has(key)) namesakes.set(key, new Map());
  return must(namesakes.get(key)).set(user.id, user.discriminator);
}

/**
 * A copy of a user from before a change of name, such as a message's author, gives the new name.
 * @param {Api.PartialUser | null | undefined} copy
 */
export function nameOf(copy) {
  if (!copy) return t("someone");
  const user = formerNames.get(copy.id)?.has(plainName(copy)) ? must(users.get(copy.id)) : copy;
  const alike = [...noteName(user).values()];
  if (alike.length < 2) return plainName(user);
  const isUnique = alike.filter((each) => each === user.discriminator).length < 2;
  return `#${user.discriminator}${isUnique ? "" : `-${user.id.slice(-6)}`} ${plainName(user)}`;
}
