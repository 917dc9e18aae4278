// What shows of a call around the board: the microphone's button, and a mark on each name plate.

import { button, redraw } from "/web/kit.js";
import { icon } from "./current.js";
import { showCall } from "./dialog.js";

/** @import { Call } from "./call.js" */
/** @import { PlatePage, RoomPage } from "./current.js" */

const MICROPHONE = "M12 3a3 3 0 0 0-3 3v6a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11a7 7 0 0 0 14 0M12 18v3";
/** @type {Record<string, string>} */
const ICONS = {
  muted: `${MICROPHONE}M4 3l16 18`,
  silenced: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  failed: "M12 4v10M12 18v2",
};

/**
 * Show `state` on the last button in `root`. It stays through changes, so that no tap is lost.
 * @param {HTMLElement} root @param {string} state @param {() => HTMLElement} make
 */
function showState(root, state, make) {
  if (root.dataset.state === state) return null;
  root.dataset.state = state;
  const shown = root.querySelector("[data-call]") ?? root.appendChild(make());
  redraw(shown, icon(ICONS[state] ?? MICROPHONE));
  if (!state) shown.remove();
  return shown;
}

/** @param {Call} call @param {HTMLElement} root @param {RoomPage} page */
export function drawButtons(call, root, { t }) {
  const state = call.isOn ? (call.muted ? "muted" : "on") : "";
  const attributes = { "aria-label": t("mute"), "data-call": true, "data-key": "mute" };
  root.className = "call-buttons";
  showState(root, state, () => button("", () => call.set({ muted: !call.muted }), attributes))?.setAttribute(
    "aria-pressed",
    String(call.muted),
  );
}

/** @param {Call} call @param {HTMLElement} root @param {PlatePage} page */
export function drawPlate(call, root, page) {
  const player = page.table?.summary.players.find(({ position }) => position === page.position);
  const state = (player && call.stateOf(player.user_id)) ?? "";
  root.hidden = !state;
  const mark = showState(root, state, () =>
    button("", () => showCall(call, page), { class: "call-mark", "data-call": true }),
  );
  mark?.setAttribute("aria-label", `${page.t("call")}: ${page.t(`state.${state}`)}`);
}
