// The server's plugins and games, and each game's own module.

import { request } from "./api.js";
import { setClock } from "./clock.js";
import { h } from "./dom.js";
import { spelledOut, translator } from "./language.js";

export const site = { enabled: [], plugins: [], games: [] };

export async function readSite() {
  const askedAt = performance.now();
  const answer = await (await request("GET", "/web/site")).json();
  setClock(answer.now, askedAt);
  return answer;
}

export async function loadSite() {
  const { enabled, plugins, games } = await readSite();
  Object.assign(site, { enabled, plugins, games: await Promise.all(games.map(loadGame)) });
}

/** A kind that is no longer enabled gets the generic board, so that its finished games can be shown. */
export const gameOf = (kind) =>
  site.games.find((game) => game.kind === kind) ?? describe({ kind, positions: [], files: [] }, {});

async function loadGame(game) {
  try {
    return describe(game, game.files.length ? await import(`/web/games/${game.kind}/${game.files[0]}`) : {});
  } catch (error) {
    reportError(error); // A game with a broken module gets the generic board.
    return describe(game, {});
  }
}

function describe({ kind, positions, rankable = false, files }, module) {
  const urls = (ending) =>
    files.filter((name) => name.endsWith(ending)).map((name) => `/web/games/${kind}/${name}`);
  const t = translator({ title: spelledOut(kind), about: "", ...module.words });
  return { kind, positions, rankable, module, t, styles: urls(".css"), emblemUrl: urls("emblem.svg")[0] };
}

export function emblem(game) {
  const picture = game.emblemUrl
    ? h("img", { src: game.emblemUrl, alt: "" })
    : h("b", {}, [...game.t("title")][0]);
  return h("span", { class: "emblem", "aria-hidden": true }, picture);
}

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
