// The server's plugins and games, and each game's own module.

import { loaded, Refusal, readJson } from "./api.js";
import { setClock } from "./clock.js";
import { h } from "./dom.js";
import { spelledOut, translator } from "./language.js";

/** @import { Api, GameModule, GameParts, TableRecord, Translate, Words } from "/web/kit.js" */

/** @typedef {Omit<Api.WebSiteGame, "files"> & GameFiles} Game */

/**
 * @typedef {object} GameFiles
 * @property {GameModule} module
 * @property {Words} words
 * @property {Translate} t
 * @property {string[]} styles
 * @property {string | undefined} emblemUrl
 */

/** @type {Omit<Api.WebSite, "games" | "now" | "store"> & {games: Game[]}} */
export const site = {
  enabled: [],
  plugins: [],
  games: [],
  closed_lobbies: [],
  name: "",
  tagline: "",
  logo: "",
  registration: "",
};

/**
 * Read a route that tells the server's time, and set the page's clock by it.
 * @template Data
 * @param {string} path @param {(answer: Data) => number} timeIn
 */
async function readTimed(path, timeIn) {
  const askedAt = performance.now();
  /** @type {Data} */
  const answer = await readJson("GET", path);
  setClock(timeIn(answer), askedAt);
  return answer;
}

export const readTime = () => readTimed("/v1/time", (/** @type {Api.ServerTime} */ answer) => answer.server_time);

export async function loadSite() {
  const { games, ...rest } = await readTimed("/web/site", (/** @type {Api.WebSite} */ answer) => answer.now);
  Object.assign(site, rest, { games: await Promise.all(games.map(loadGame)) });
}

/**
 * A kind that is no longer enabled gets the generic board, so that its finished games can be shown.
 * @param {string} kind
 */
export const gameOf = (kind) =>
  site.games.find((game) => game.kind === kind) ??
  describe({ kind, positions: [], players: [], rankable: false, files: [] }, {});

/**
 * The positions of a table, from its summary.
 * @param {TableRecord} record
 */
export function positionsOf({ game, player_count: count }) {
  const { positions, players } = gameOf(game);
  return positions.toSorted((one, other) => one - other).slice(0, count ?? players[0]);
}

/**
 * Resolves to the module that `load` gives, once the words that the game keeps off the home page have come too.
 * @template Module
 * @param {Game} game @param {() => Promise<Module>} load
 */
export async function loadWithWords(game, load) {
  const [module, more] = await loaded(Promise.all([load(), game.module.moreWords?.()]));
  Object.assign(game.words, more?.words);
  return module;
}

/**
 * Resolves to one of a game's lazy modules, with its words added to the game's. A missing or broken one is empty.
 * @template {keyof GameParts} Name
 * @param {Game} game @param {Name} name @returns {Promise<GameParts[Name]>}
 */
export async function loadPart(game, name) {
  try {
    // A room lists the terms of many games, and needs no other word of them.
    /** @returns {Promise<GameParts[Name]>} */
    const load = async () => /** @type {(() => Promise<GameParts[Name]>) | undefined} */ (game.module[name])?.() ?? {};
    const part = await (name === "terms" ? loaded(load()) : loadWithWords(game, load));
    Object.assign(game.words, part.words);
    return part;
  } catch (error) {
    if (!(error instanceof Refusal)) reportError(error);
    return {};
  }
}

/** @param {Api.WebSiteGame} game */
async function loadGame(game) {
  try {
    return describe(game, game.files.length ? await import(`/web/games/${game.kind}/${game.files[0]}`) : {});
  } catch (error) {
    reportError(error); // A game with a broken module gets the generic board.
    return describe(game, {});
  }
}

/** @param {Api.WebSiteGame} game @param {GameModule} module @returns {Game} */
function describe({ kind, positions, players, rankable, files }, module) {
  /** @param {string} ending */
  const urls = (ending) => files.filter((name) => name.endsWith(ending)).map((name) => `/web/games/${kind}/${name}`);
  const words = { title: spelledOut(kind), about: "", ...module.words };
  const [t, styles, emblemUrl] = [translator(words), urls(".css"), urls("emblem.svg")[0]];
  return { kind, positions, players, rankable, module, words, t, styles, emblemUrl };
}

/** @param {Game} game */
export const hasLobby = (game) => Boolean(game.module.lobby) && !site.closed_lobbies.includes(game.kind);

/** @param {Game} game */
export function emblem(game) {
  const picture = game.emblemUrl ? h("img", { src: game.emblemUrl, alt: "" }) : h("b", {}, [...game.t("title")][0]);
  return h("span", { class: "emblem", "aria-hidden": true }, picture);
}

/** @type {Promise<unknown> | undefined} */
let recordStyles;

/** The styles of the log, the score sheet and the rules page, which load with the first of them. */
export const applyRecordStyles = () =>
  (recordStyles ??= applyStyles({ styles: ["/web/records.css"] }, new AbortController().signal));

/**
 * Apply the style sheets of a game or a plugin until `signal` aborts.
 * @param {{styles: string[]}} fields @param {AbortSignal} signal
 */
export function applyStyles({ styles }, signal) {
  /** @param {string} href @returns {Promise<void>} */
  const apply = (href) =>
    new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const sheet = h("link", { rel: "stylesheet", href, onload: () => resolve(), onerror: () => resolve() });
      document.head.append(sheet);
      signal.addEventListener("abort", () => resolve(sheet.remove()));
    });
  return Promise.all(styles.map(apply));
}
