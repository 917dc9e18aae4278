// A lobby that a game runs itself, at `#/lobby/KIND/PATH`.

import { suggestedName } from "./auth.js";
import { redraw } from "./dom.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { errorNotice } from "./router.js";
import { applyStyles, gameOf, hasLobby, loadWithWords } from "./site.js";
import { showStage } from "./stage.js";
import { persistentStore } from "./storage.js";
import { setTitle } from "./title.js";

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [kind, ...rest], signal) {
  const game = gameOf(kind ?? "");
  if (!hasLobby(game)) return redraw(root, errorNotice(t("missing.page")));
  const [{ mount }] = await Promise.all([loadWithWords(game, must(game.module.lobby)), applyStyles(game, signal)]);
  if (signal.aborted) return;
  /** @param {string} path */
  const link = (path) => `${location.origin}/#/lobby/${kind}${path ? `/${path}` : ""}`;
  setTitle(game.t("title"));
  await mount(root, {
    kind,
    t: game.t,
    signal,
    name: suggestedName(),
    store: persistentStore(`lobby.${kind}`),
    path: rest.join("/"),
    link,
    setPath: (path) => signal.aborted || history.replaceState(null, "", link(path)),
    showStage(parent, options = {}) {
      const either = new AbortController();
      for (const each of [signal, options.signal ?? signal]) {
        if (each.aborted) either.abort();
        each.addEventListener("abort", () => either.abort(), { signal: either.signal });
      }
      return showStage(parent, game, { ...options, signal: either.signal });
    },
  });
}
