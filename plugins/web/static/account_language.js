// Changes the reader's language, and keeps it in the browser and in the account's `preferred_language`.

import { readJson } from "./api.js";
import { current, languageNames, useLanguage } from "./language.js";
import { showScreen } from "./router.js";
import { session, updateSettings } from "./session.js";
import { readStored, writeStored } from "./storage.js";
import { quietly } from "./widgets.js";

/** @import { Dictionary } from "./language.js" */

const COOKIE_SECONDS = 400 * 86_400;

let wanted = current.tag;

/**
 * The site's language for a tag such as "tr-TR", if it has one.
 * @param {string | null} tag
 */
function offered(tag) {
  const [whole, tags] = [tag?.toLowerCase(), Object.keys(languageNames)];
  return tags.find((each) => each.toLowerCase() === whole) ?? tags.find((each) => each === whole?.split("-")[0]);
}

/**
 * Modules that have come keep their words, so a change needs the whole dictionary. The cookie spares the next visit
 * that. Resolves to whether the language has changed.
 * @param {string} tag
 */
async function changeTo(tag) {
  wanted = tag;
  /** @type {Dictionary | null} */
  const dictionary = tag === current.tag ? null : await readJson("GET", `/web/words/${tag}`);
  if (tag !== wanted) return false;
  if (dictionary) useLanguage(dictionary);
  writeStored("language", tag);
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS, and a newer Safari.
  document.cookie = `oyunhane_language=${tag}; Path=/; Max-Age=${COOKIE_SECONDS}; SameSite=Lax`;
  return Boolean(dictionary);
}

/** A failure is not shown: the page has changed its own language all the same. */
function save() {
  const { settings } = session;
  if (settings && "preferred_language" in settings && settings.preferred_language !== current.tag)
    quietly(updateSettings({ preferred_language: current.tag }));
}

/** @param {string} tag */
export async function chooseLanguage(tag) {
  await changeTo(tag);
  save();
  showScreen();
}

/** Take up the browser's choice. Resolves to true if the page is not in the language that it was in. */
export async function restoreLanguage() {
  const chosen = offered(readStored("language"));
  return chosen && quietly(changeTo(chosen));
}

/**
 * An account with no language takes the page's, and a browser with no choice takes the account's.
 * Resolves as `restoreLanguage` does.
 */
export async function followAccountLanguage() {
  const kept = session.settings?.preferred_language;
  if (!kept || typeof kept !== "string") return save();
  const tag = offered(kept);
  return tag && tag !== current.tag && !offered(readStored("language")) && quietly(changeTo(tag));
}

/** @param {() => Promise<unknown>} follow */
export const redrawingAfter = (follow) => async () => (await follow()) && showScreen({ keepDialogs: true });

// Tabs share the cookie, so this one's next module would come in the language that another has chosen.
addEventListener("storage", ({ key }) => key === "oyunhane.language" && redrawingAfter(restoreLanguage)());
