// A game's own lobby is a plugin's screen at `#/lobby/KIND`, with the game's words and styles.

import { redraw } from "./dom.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { pluginOf, screenOf } from "./plugins.js";
import { errorNotice } from "./router.js";
import { applyStyles, gameOf, hasLobby, loadWithWords } from "./site.js";
import { persistentStore } from "./storage.js";
import { setTitle } from "./title.js";

/** @import { LobbyPage, Page, StageOptions } from "/web/kit.js" */

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [kind = "", ...path], signal) {
  const game = gameOf(kind);
  if (!hasLobby(game)) return redraw(root, errorNotice(t("missing.page")));
  setTitle(game.t("title"));
  /** @param {Page} page @returns {LobbyPage} */
  const forLobby = (page) =>
    Object.assign(Object.create(page), page, {
      kind,
      name: page.suggestedName(),
      store: persistentStore(`lobby.${kind}`),
      path: path.join("/"),
      /** @param {HTMLElement} parent @param {StageOptions} [options] */
      showStage: (parent, options = {}) => page.showGame(parent, kind, options),
    });
  const screen = screenOf(pluginOf(kind, game.words), `lobby/${kind}`, async () => {
    const [{ mount }] = await Promise.all([loadWithWords(game, must(game.module.lobby)), applyStyles(game, signal)]);
    return { mount: (root, page) => mount(root, forLobby(page)) };
  });
  await screen.show(root, path, signal);
}
