// What the call's button shares with the code that loads when it is pressed.

import { svg } from "/web/kit.js";

/** @import { Page, PageAt } from "/web/kit.js" */
/** @import { Call, Flags, Wanted } from "./call.js" */

/** @typedef {{relay_only: boolean, has_relay: boolean}} Config */
/** @typedef {{volumes: Record<string, number>}} Kept */
/** @typedef {Page<Config, Kept>} CallPage */
/** @typedef {PageAt<"room", Config, Kept>} RoomPage */
/** @typedef {PageAt<"plate", Config, Kept>} PlatePage */

const SAVED_CALL = "oyunhane.audio";

/** The call that this tab joins again after a reload. A browser that blocks storage keeps none. */
export const savedCall = {
  /** @returns {Wanted & Flags | null} */
  read() {
    try {
      return JSON.parse(sessionStorage.getItem(SAVED_CALL) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {Wanted & Flags | null} call */
  write(call) {
    try {
      sessionStorage.setItem(SAVED_CALL, JSON.stringify(call));
    } catch {}
  },
};

/**
 * `call` is this tab's one call, once its code has loaded. It outlives screens.
 * @type {{call: Call | null, changed: EventTarget}}
 */
export const current = { call: null, changed: new EventTarget() };

/** @param {string} d */
export const icon = (d) =>
  svg(
    "svg",
    { width: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 },
    svg("path", { d }),
  );
