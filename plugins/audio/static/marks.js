// What shows of a call outside its dialog: a standing line on every screen, and a mark on each name plate.

import { button, h, redraw } from "/web/kit.js";
import { icon } from "./current.js";
import { showCall } from "./dialog.js";

/** @import { Call } from "./call.js" */
/** @import { PlatePage } from "./current.js" */

const MICROPHONE = "M12 3a3 3 0 0 0-3 3v6a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11a7 7 0 0 0 14 0M12 18v3";
/** @type {Record<string, string>} */
const ICONS = {
  muted: `${MICROPHONE}M4 3l16 18`,
  silenced: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  failed: "M12 4v10M12 18v2",
};

/** @param {Call} call @param {HTMLElement} root */
export function drawLine(call, root) {
  const { t } = call.page;
  const state = !call.isOn ? "" : call.muted ? "muted" : call.microphone.isWorking ? "on" : "stopped";
  const text = state && [t(`line.${state}`), call.apartAt && t("line.apart")].filter(Boolean).join(" · ");
  // A call reports a change several times a second, and a button that is replaced loses a tap.
  if (root.dataset.text === text) return;
  Object.assign(root.dataset, { state, text });
  const mute = button(icon(ICONS[state] ?? MICROPHONE), () => call.set({ muted: !call.muted }), {
    "aria-label": t("mute"),
    "aria-pressed": call.muted,
    "data-key": "mute",
    title: t("mute"),
  });
  redraw(
    root,
    state && [
      h("span", { role: "status" }, text),
      state === "stopped" && button(t("line.renew"), () => call.microphone.renew()),
      mute,
      button(t("line.leave"), () => call.leave(), { "aria-label": t("leave") }),
    ],
  );
}

/** @param {Call} call @param {HTMLElement} root @param {PlatePage} page */
export function drawPlate(call, root, page) {
  const player = page.table?.summary.players.find(({ position }) => position === page.position);
  const state = (player && call.stateOf(player.user_id)) ?? "";
  root.hidden = !state;
  if (root.dataset.state === state) return;
  root.dataset.state = state;
  // The button stays through changes, so that no tap is lost.
  const mark =
    root.firstElementChild ?? root.appendChild(button("", () => showCall(call, page), { class: "call-mark" }));
  redraw(mark, icon(ICONS[state] ?? MICROPHONE));
  mark.setAttribute("aria-label", state && `${page.t("call")}: ${page.t(`state.${state}`)}`);
}
