import { readStored, writeStored } from "./storage.js";
import { words as pageWords } from "./words.js";

/** @import { Fields, Translate, Word, Words } from "/web/kit.js" */

const LANGUAGES = ["en", "tr"];
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => LANGUAGES.includes(code));

export let language = readStored("language") ?? preferred ?? "en";

/** @param {string} code */
export function setLanguage(code) {
  language = code;
  writeStored("language", code);
}

/**
 * `three_in_a_row` as "Three in a row".
 * @param {string} key
 */
export function spelledOut(key) {
  const text = key.replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The reader's version of `[English, Turkish]`, or of one string for both.
 * @param {Word} word
 */
export function inLanguage(word) {
  const versions = [word].flat();
  return versions[LANGUAGES.indexOf(language)] ?? versions[0];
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
  const translate = (key, values = {}) => {
    const text = inLanguage(find(key) ?? spelledOut(key.split(".").at(-1) ?? key));
    return text.replace(/\{(\w+)\}/g, (whole, name) => String(/** @type {Fields} */ (values)[name] ?? whole));
  };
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

/** @param {string} timestamp */
export const dateAndTime = (timestamp) =>
  new Date(timestamp).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(language).format(names);
