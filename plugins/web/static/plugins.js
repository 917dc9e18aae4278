// The screens and panels that other plugins add to the page. docs/page-plugins.md describes them.

import { loaded, Refusal } from "./api.js";
import { h } from "./dom.js";
import { addErrorWords, translator } from "./language.js";
import { must } from "./must.js";
import { pageFor } from "./plugin_api.js";
import { applyStyles, site } from "./site.js";
import { dialog } from "./widgets.js";

/** @import { Api, Loader, Page, Person, Places, Player, Translate, Words } from "/web/kit.js" */
/** @import { ScreenModule } from "./router.js" */

/**
 * @typedef {object} EntryModule
 * @property {Words} [words]
 * @property {Record<string, Loader>} [screens]
 * @property {Record<string, Loader>} [panels]
 * @property {(page: Page) => unknown} [start]
 */

/**
 * @typedef {object} Plugin
 * @property {string} name
 * @property {object} config
 * @property {Words} words
 * @property {Translate} t
 * @property {Map<string, Loader>} screens
 * @property {Map<string, Loader>} panels
 * @property {string[]} styles
 * @property {Promise<unknown>} [styled]
 * @property {Page["showPerson"]} showPerson
 * @property {Page["load"]} load
 * @property {typeof panels} panelsAt
 */

const FOREVER = new AbortController().signal;

/** @type {Plugin[]} */
let plugins = [];

/** Load each plugin's entry module. One that fails is reported in the console and left out. */
export async function loadPlugins() {
  const loading = site.plugins.map((entry) => loadPlugin(entry).catch(reportError));
  plugins = (await Promise.all(loading)).filter((plugin) => plugin !== undefined);
}

/** @param {Api.WebSitePlugin} plugin */
async function loadPlugin({ name, files, config }) {
  const urls = files.map((file) => `/web/plugins/${name}/${file}`);
  /** @type {EntryModule} */
  const module = await import(urls[0]);
  const plugin = Object.assign(pluginOf(name, {}), {
    config,
    screens: new Map(Object.entries(module.screens ?? {})),
    panels: new Map(Object.entries(module.panels ?? {})),
    styles: urls.filter((url) => url.endsWith(".css")),
  });
  addWords(plugin, module);
  // Not awaited, so that a slow plugin does not hold up the page.
  module.start?.(pageFor(plugin, FOREVER));
  return plugin;
}

/**
 * A plugin that has only its words so far.
 * @param {string} name @param {Words} words
 */
export function pluginOf(name, words) {
  /** @type {Plugin} */
  const plugin = {
    name,
    config: {},
    words,
    t: translator(words),
    screens: new Map(),
    panels: new Map(),
    styles: [],
    showPerson,
    panelsAt: panels,
    load: async (importing) => prepare(plugin, await loaded(importing)),
  };
  return plugin;
}

/** @param {Plugin} plugin @param {{words?: Words}} fields */
function addWords(plugin, { words = {} }) {
  Object.assign(plugin.words, words);
  addErrorWords(words);
}

/**
 * @template {object} Module
 * @param {Plugin} plugin @param {Module} module
 */
async function prepare(plugin, module) {
  addWords(plugin, module);
  plugin.styled ??= applyStyles(plugin, FOREVER);
  await plugin.styled;
  return module;
}

/**
 * Run a screen's or a panel's loader, and show what it gives in `root`.
 * @param {Plugin} plugin @param {Loader} loader @param {HTMLElement} root @param {Page} page
 */
async function mount(plugin, loader, root, page) {
  const given = await loaded(loader(page));
  if (given instanceof Node) return root.append(given);
  if (!given) return;
  await prepare(plugin, given);
  if (!page.signal.aborted) await given.mount(root, page);
}

/**
 * The screen with this name as `{show}`, like a screen of the page's own, if any plugin has one.
 * @param {string} name
 */
export function pluginScreen(name) {
  const plugin = plugins.find(({ screens }) => screens.has(name));
  return plugin && screenOf(plugin, name, must(plugin.screens.get(name)));
}

/** @param {Plugin} plugin @param {string} screen @param {Loader} loader @returns {ScreenModule} */
export const screenOf = (plugin, screen, loader) => ({
  show(root, path, signal) {
    /** @param {string} rest */
    const link = (rest) => `${location.origin}/#/${screen}${rest ? `/${rest}` : ""}`;
    /** @param {string} rest */
    const setPath = (rest) => signal.aborted || history.replaceState(null, "", link(rest));
    return mount(plugin, loader, root, pageFor(plugin, signal, { screen, path, link, setPath }));
  },
});

/** @param {string} name */
export const wordsOf = (name) => plugins.find((plugin) => plugin.name === name)?.t;

/** @param {string} place */
const pluginsAt = (place) => plugins.filter(({ panels }) => panels.has(place));

/**
 * An element for each plugin with a panel at this place. They fill as they load, and end with `signal`.
 * @template {keyof Places} Place
 * @param {Place} place @param {AbortSignal} signal @param {Places[Place]} [context]
 */
export const panels = (place, signal, context) =>
  pluginsAt(place).map((plugin) => panel(plugin, place, signal, context));

/** @param {Plugin} plugin @param {string} place @param {AbortSignal} signal @param {object} [context] */
function panel(plugin, place, signal, context) {
  const root = h("div", { class: "panel", "data-plugin": plugin.name, "data-place": place });
  const life = new AbortController();
  signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
  if (signal.aborted) return root;
  mount(plugin, must(plugin.panels.get(place)), root, pageFor(plugin, life.signal, context)).catch((error) => {
    life.abort();
    root.replaceChildren();
    if (!(error instanceof Refusal)) reportError(error);
  });
  return root;
}

/**
 * A dialog with what each plugin knows of, or can do to, this `{id, name}`.
 * @param {Person} person @param {string | null} [channelId]
 */
function showPerson(person, channelId = null) {
  const open = new AbortController();
  const close = () => box.close();
  const box = dialog(person.name, panels("person", open.signal, { person, channelId, close }));
  box.addEventListener("close", () => open.abort());
}

/**
 * A person's name. It opens their dialog if they have an account and any plugin has a panel there.
 * @param {Pick<Player, "id" | "name">} person @param {string} channelId
 */
export function personName(person, channelId) {
  const name = h("bdi", { title: person.name }, person.name);
  const { id } = person;
  if (!id || !pluginsAt("person").length) return name;
  const onclick = () => showPerson({ ...person, id }, channelId);
  return h("button", { type: "button", class: "name-button", "data-key": `person ${person.id}`, onclick }, name);
}
