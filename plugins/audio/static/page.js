// The call's button. WebRTC's code loads when it is pressed, and then draws the rest.

import { button, h, svg } from "/web/kit.js";

export const SAVED_CALL = "oyunhane.audio";

export const words = {
  call: ["Voice call", "Sesli sohbet"],
};

/** `call` is this tab's one call, once its code has loaded. It outlives screens. */
export const current = { call: null, changed: new EventTarget() };

export const icon = (d) =>
  svg("svg", { width: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 }, svg("path", { d }));

let loadCall;

export function start(page) {
  loadCall = async () => {
    const { Call } = await page.load(import("./call.js"));
    return (current.call ??= new Call(page));
  };
  // Whoever reloads in a call has pressed Join already.
  const saved = JSON.parse(sessionStorage.getItem(SAVED_CALL));
  if (saved) loadCall().then((call) => call.join(saved));
}

function following(page, root, drawing) {
  const draw = () => current.call?.views[drawing](root, page);
  current.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  return root;
}

function buttons(page) {
  const label = [icon("M4 15v-3a8 8 0 0 1 16 0v3M4 14h3v6H4zM17 14h3v6h-3z"), !page.slot && page.t("call")];
  const opener = button(label, async () => (await loadCall()).views.dialog(page), { "aria-label": page.t("call"), "data-key": "call" });
  return following(page, h("span", { style: { display: "flex", gap: "4px" } }, opener), "buttons");
}

export const panels = {
  table: buttons,
  room: buttons,
  plate: (page) => following(page, h("span", { hidden: true }), "plate"),
};
