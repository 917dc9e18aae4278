// The call's button. WebRTC's code loads when it is pressed, and then draws the rest.

import { button, h } from "/web/kit.js";
import { current, icon, SAVED_CALL } from "./current.js";

/** @import { Panels } from "/web/kit.js" */
/** @import { Call, Flags, Wanted } from "./call.js" */
/** @import { CallPage, Config, Kept, RoomPage } from "./current.js" */

export const words = {
  call: ["Voice call", "Sesli sohbet"],
};

/** @type {() => Promise<Call>} */
let loadCall;

/** @param {CallPage} page */
export function start(page) {
  loadCall = async () => {
    const { Call } = await page.load(import("./call.js"));
    current.call ??= new Call(page);
    return current.call;
  };
  // Whoever reloads in a call has pressed Join already.
  /** @type {Wanted & Flags | null} */
  const saved = JSON.parse(sessionStorage.getItem(SAVED_CALL) ?? "null");
  if (saved) loadCall().then((call) => call.join(saved));
}

/** @param {CallPage} page @param {HTMLElement} root @param {(call: Call, root: HTMLElement) => void} drawCall */
function following(page, root, drawCall) {
  const draw = () => current.call && drawCall(current.call, root);
  current.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  return root;
}

/** @param {RoomPage} page */
function buttons(page) {
  const label = [icon("M4 15v-3a8 8 0 0 1 16 0v3M4 14h3v6H4zM17 14h3v6h-3z"), !page.slot && page.t("call")];
  const opener = button(label, async () => (await loadCall()).views.dialog(page), {
    "aria-label": page.t("call"),
    "data-key": "call",
  });
  return following(page, h("span", { style: { display: "flex", gap: "4px" } }, opener), (call, root) =>
    call.views.buttons(root, page),
  );
}

/** @type {Panels<Config, Kept>} */
export const panels = {
  table: buttons,
  room: buttons,
  plate: (page) => following(page, h("span", { hidden: true }), (call, root) => call.views.plate(root, page)),
};
