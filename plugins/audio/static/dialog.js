// The call's dialog: what joining means, and then the people in it with their volumes.

import { button, dialog, h, listed, person, redraw } from "/web/kit.js";
import { current } from "./current.js";

/** @import { Api, EventOn } from "/web/kit.js" */
/** @import { Call, Flags, Wanted } from "./call.js" */
/** @import { RoomPage } from "./current.js" */
/** @import { Peer } from "./peer.js" */

/**
 * The call that fits where the reader is: the room's if it is private, and else their table's. An `obstacle` is the key of a word.
 * @param {RoomPage} page @returns {Wanted & {obstacle?: string | false}}
 */
function callAt(page) {
  const { channelId, seat } = page;
  const isPublic = page.rooms.find((room) => room.channelId === channelId)?.isPublic;
  if (!isPublic) return { channelId, slot: null, relayed: page.config.relay_only };
  const slot = seat?.channel_id === channelId ? seat.slot : (page.table?.viewer_position && page.slot) || null;
  return { channelId, slot, relayed: true, obstacle: !page.config.has_relay ? "no_relay" : !slot && "who.nobody" };
}

/** @param {Call} call @param {RoomPage} page @param {() => Api.PartialUser[]} [talking] */
export function showCall(call, page, talking = () => []) {
  const { t } = page;
  const body = h("div", { class: "stack" });
  const box = dialog(t("call"), body);
  const closed = new AbortController();
  /** @type {Map<string, HTMLElement>} */
  const states = new Map();
  /** @type {string | undefined} */
  let drawn;

  function invitation() {
    const wanted = callAt(page);
    if (wanted.obstacle) return h("p", {}, t(wanted.obstacle));
    const join = async () => {
      await call.join(wanted);
      box.close();
    };
    return [
      talking().length > 0 && h("strong", {}, t("inside", { names: listed(talking().map(page.nameOf)) })),
      h("p", {}, t(wanted.slot ? "who.table" : "who.room")),
      h("p", { class: "muted" }, t(wanted.relayed ? "relayed" : "direct")),
      button(t("join"), join, { class: "primary" }),
    ];
  }

  /** @param {Peer} peer */
  function row({ user }) {
    const name = page.nameOf(user);
    /** @param {EventOn<HTMLInputElement>} event */
    const oninput = ({ target }) => call.setVolume(user.id, Number(target.value));
    const volume = h("input", {
      type: "range",
      min: 0,
      max: 1,
      step: 0.1,
      value: call.volumeOf(user.id),
      "aria-label": t("volume", { name }),
      oninput,
    });
    states.set(user.id, h("small", { class: "muted" }));
    return h("div", { class: "call-person" }, person({ name }), states.get(user.id), volume);
  }

  /** @param {keyof Flags} flag */
  function toggle(flag) {
    /** @param {EventOn<HTMLInputElement>} event */
    const onchange = ({ target }) => call.set({ [flag]: target.checked });
    return h("label", { class: "check" }, h("input", { type: "checkbox", checked: call[flag], onchange }), t(flag));
  }

  function members() {
    const leave = () => {
      call.leave();
      box.close();
    };
    const rows = call.peers.size ? [...call.peers.values()].map(row) : h("p", { class: "muted" }, t("alone"));
    return [rows, toggle("muted"), toggle("deaf"), button(t("leave"), leave)];
  }

  function draw() {
    // A call reports a change several times a second, so a new name shows at once.
    const shape = JSON.stringify([call.isOn, [...call.peers].map(([id, { user }]) => [id, page.nameOf(user)])]);
    if (shape !== drawn) redraw(body, call.isOn ? members() : invitation());
    drawn = shape;
    for (const [userId, text] of states) text.textContent = t(`state.${call.stateOf(userId) ?? "connecting"}`);
  }

  box.addEventListener("close", () => closed.abort());
  current.changed.addEventListener("change", draw, { signal: closed.signal });
  draw();
}
