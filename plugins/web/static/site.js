// The server's plugins and games, and each game's own module.

import { Refusal, loaded, request } from "./api.js";
import { setClock } from "./clock.js";
import { h } from "./dom.js";
import { spelledOut, translator } from "./language.js";

export const site = { enabled: [], plugins: [], games: [] };

/** Read a route that tells the server's time in `field`, and set the page's clock by it. */
async function readTimed(path, field) {
  const askedAt = performance.now();
  const answer = await (await request("GET", path)).json();
  setClock(answer[field], askedAt);
  return answer;
}

export const readTime = () => readTimed("/v1/time", "server_time");

export async function loadSite() {
  const { games, ...rest } = await readTimed("/web/site", "now");
  Object.assign(site, rest, { games: await Promise.all(games.map(loadGame)) });
}

/** A kind that is no longer enabled gets the generic board, so that its finished games can be shown. */
export const gameOf = (kind) =>
  site.games.find((game) => game.kind === kind) ?? describe({ kind, positions: [], players: [], files: [] }, {});

/** The positions of a table, from its summary. */
export function positionsOf({ game, player_count: count }) {
  const { positions, players } = gameOf(game);
  return positions.toSorted((one, other) => one - other).slice(0, count ?? players[0]);
}

/** Resolves to the module that `load` gives, once the words that the game keeps off the home page have come too. */
export async function loadWithWords(game, load) {
  const [module, more] = await loaded(Promise.all([load?.(), game.module.moreWords?.()]));
  Object.assign(game.words, more?.words);
  return module;
}

/** Resolves to one of a game's lazy modules, with its words added to the game's. A missing or broken one is empty. */
export async function loadPart(game, name) {
  try {
    // A room lists the terms of many games, and needs no other word of them.
    const load = game.module[name];
    const part = (await (name === "terms" ? loaded(load?.()) : loadWithWords(game, load))) ?? {};
    Object.assign(game.words, part.words);
    return part;
  } catch (error) {
    if (!(error instanceof Refusal)) reportError(error);
    return {};
  }
}

async function loadGame(game) {
  try {
    return describe(game, game.files.length ? await import(`/web/games/${game.kind}/${game.files[0]}`) : {});
  } catch (error) {
    reportError(error); // A game with a broken module gets the generic board.
    return describe(game, {});
  }
}

function describe({ kind, positions, players, rankable = false, files }, module) {
  const urls = (ending) =>
    files.filter((name) => name.endsWith(ending)).map((name) => `/web/games/${kind}/${name}`);
  const words = { title: spelledOut(kind), about: "", ...module.words };
  const [t, styles, emblemUrl] = [translator(words), urls(".css"), urls("emblem.svg")[0]];
  return { kind, positions, players, rankable, module, words, t, styles, emblemUrl };
}

export const hasLobby = (game) => Boolean(game.module.lobby) && !site.closed_lobbies.includes(game.kind);

export function emblem(game) {
  const picture = game.emblemUrl
    ? h("img", { src: game.emblemUrl, alt: "" })
    : h("b", {}, [...game.t("title")][0]);
  return h("span", { class: "emblem", "aria-hidden": true }, picture);
}

let recordStyles;

/** The styles of the log, the score sheet and the rules page, which load with the first of them. */
export const applyRecordStyles = () =>
  (recordStyles ??= applyStyles({ styles: ["/web/records.css"] }, new AbortController().signal));

/** Apply the style sheets of a game or a plugin until `signal` aborts. */
export function applyStyles({ styles }, signal) {
  const apply = (href) =>
    new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const sheet = h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve });
      document.head.append(sheet);
      signal.addEventListener("abort", () => resolve(sheet.remove()));
    });
  return Promise.all(styles.map(apply));
}
