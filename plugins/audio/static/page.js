// The call's button. WebRTC's code loads when it is pressed, and then draws the rest.

import { button, h, isRefusal, redraw } from "/web/kit.js";
import { current, icon, savedCall } from "./current.js";

/** @import { Api, Panels } from "/web/kit.js" */
/** @import { Call } from "./call.js" */
/** @import { CallPage, Config, Kept, RoomPage } from "./current.js" */

export const words = {
  call: ["Voice call", "Sesli sohbet"],
  talking: ["{count} in the call", "Konuşmada {count} kişi var"],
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
  const saved = savedCall.read();
  if (saved) loadCall().then((call) => call.join(saved));
}

/** @param {CallPage} page @param {HTMLElement} root @param {(call: Call, root: HTMLElement) => void} drawCall */
function following(page, root, drawCall) {
  const draw = () => current.call && drawCall(current.call, root);
  current.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  return root;
}

/**
 * It shows how many are in the calls of this room and table, whether or not the reader has joined.
 * @param {RoomPage} page
 */
function callButton(page) {
  const { t, channelId, slot } = page;
  /** @type {Map<string | null, Api.AudioCallMembers>} */
  const calls = new Map();
  const talking = () => [...calls.values()].flatMap(({ users }) => users);
  const opener = button("", async () => (await loadCall()).views.dialog(page, talking), {
    "aria-label": t("call"),
    "data-key": "call",
  });
  const headphones = icon("M4 15v-3a8 8 0 0 1 16 0v3M4 14h3v6H4zM17 14h3v6h-3z");

  function draw() {
    const count = talking().length;
    opener.title = count ? t("talking", { count }) : "";
    Object.assign(opener.style, { background: count ? "var(--felt)" : "", color: count ? "var(--cream)" : "" });
    redraw(opener, headphones, !slot && t("call"), count > 0 && h("b", {}, count));
  }

  /** @param {Api.AudioCallMembers} call */
  function take(call) {
    if (call.channel_id !== channelId || (call.slot && call.slot !== slot)) return;
    if (call.revision >= (calls.get(call.slot)?.revision ?? 0)) calls.set(call.slot, call);
    draw();
  }

  async function read() {
    calls.clear();
    try {
      for (const call of await page.api("GET", `/channels/${channelId}/calls?${slot ? `slot=${slot}` : ""}`))
        take(call);
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    draw();
  }

  const isAtTable = () => Boolean(page.table?.viewer_position || page.table?.spectating);
  let wasAtTable = isAtTable();
  page.on("table", () => {
    if (isAtTable() !== wasAtTable) read();
    wasAtTable = isAtTable();
  });
  page.on("CALL_MEMBERS_UPDATE", take);
  page.on("online", read);
  draw();
  read();
  return opener;
}

/** @type {Panels<Config, Kept>} */
export const panels = {
  table: callButton,
  room: callButton,
  notice: (page) => following(page, h("div", { class: "call-line" }), (call, root) => call.views.line(root)),
  plate: (page) => following(page, h("span", { hidden: true }), (call, root) => call.views.plate(root, page)),
};
