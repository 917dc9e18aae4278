// The reader's language. The server sends each module with its words in that language alone.

import { formatDate, formatList } from "./formats.js";
import { words as pageWords } from "./words.js";

/** @import { Fields, Translate, Word, Words } from "/web/kit.js" */
/** @import { Formats } from "./formats.js" */

/** @typedef {string | Record<string, string>} Text One text, or one for each plural category. */
/** @typedef {{tag: string, formats: Formats | null, words: Record<string, Record<string, Text>>}} Dictionary */

const root = document.documentElement;
/** @type {{names: Record<string, string>, formats: Formats | null}} */
const served = JSON.parse(root.dataset.languages ?? "");

/** Each language's own name for itself, by its tag. */
export const languageNames = served.names;

/** @type {Dictionary} Its words stay empty until the language changes. */
export let current;
/** @type {"en" | "tr"} The half of a pair that suits the reader. */
export let language;
/** @type {string} For `Intl`. Cards, tiles and clocks have the digits 0 to 9, so all other numbers do. */
export let locale;

/** @param {Dictionary} dictionary */
export function useLanguage(dictionary) {
  current = dictionary;
  root.lang = current.tag;
  language = current.tag.split("-")[0] === "tr" ? "tr" : "en";
  locale = `${current.tag}-u-nu-latn`;
}

useLanguage({ tag: root.lang, formats: served.formats, words: {} });

/**
 * `three_in_a_row` as "Three in a row".
 * @param {string} key
 */
export function spelledOut(key) {
  const text = key.replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The reader's version of `[English, Turkish]`, or of one string for both, with each `{name}` filled in.
 * To a word that it has translated the server adds the owner, and the key if the module has none for it.
 * @param {Word} word @param {string} [ownKey] @param {object} [given]
 */
export function inLanguage(word, ownKey = "", given = {}) {
  const [english, turkish = english, owner, key = ownKey] = [word].flat();
  const values = /** @type {Fields} */ (given);
  /** @type {Text} */
  const text = current.words[owner]?.[key] ?? (language === "tr" ? turkish : english);
  const form =
    typeof text === "string"
      ? text
      : (text[new Intl.PluralRules(locale).select(Number(values[text.by]))] ?? text.other);
  return form.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * A module of the page that loads on demand brings its own words.
 * @param {Words} words
 */
export const addWords = (words) => void Object.assign(pageWords, words);

/**
 * A `t` that looks in these words, then the page's. A key in neither is spelled out.
 * @param {Words} [words] @returns {Translate}
 */
export function translator(words = {}) {
  /** @param {string} key */
  const find = (key) => [words, pageWords].find((dictionary) => Object.hasOwn(dictionary, key))?.[key];
  /** @param {string} key @param {object} [values] */
  const translate = (key, values) => inLanguage(find(key) ?? spelledOut(key.split(".").at(-1) ?? key), key, values);
  return Object.assign(translate, { has: (/** @type {string} */ key) => find(key) !== undefined });
}

/**
 * A plugin's words for an error code or a reason serve the whole page, since any request may meet it.
 * @param {Words} words
 */
export function addErrorWords(words) {
  for (const [key, versions] of Object.entries(words))
    if (/^(error|invalid|refusal)\./.test(key)) pageWords[key] ??= versions;
}

export const t = translator();

/** @param {string | number} timestamp */
export const dateAndTime = (timestamp) => formatDate(new Date(timestamp), "moment", locale, current.formats);

/** @param {string} day Such as "2000-01-31". It is the same day in every time zone. */
export const calendarDay = (day) => formatDate(new Date(`${day}T12:00`), "day", locale, current.formats);

/** @param {string[]} names */
export const listed = (names) => formatList(names, locale, current.formats);
