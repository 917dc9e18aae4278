// Calling back a player who is elsewhere when their game starts, by the tab's title and a sound.

import { on } from "./gateway.js";
import { addWords, t } from "./language.js";
import { tableHash } from "./seating.js";
import { setAlert } from "./title.js";

export const words = {
  "call.started": ["🔔 Your game has started", "🔔 Oyunun başladı"],
};
addWords(words);

const NOTES_HZ = [660, 880, 1320];
const NOTE_SECONDS = 0.16;
const BLINK_MS = 1_000;

/** @type {AudioContext | null} */
let audio = null;
/** @type {string | null} */
let waitingAt = null;

/**
 * The user sits in this lobby. They are called when its game starts, unless they are looking at it.
 * @param {string} roomId @param {string} slot
 */
export function awaitStart(roomId, slot) {
  waitingAt = tableHash(roomId, slot);
  allowChime();
}

/** A browser lets a page make a sound only after a tap, and Safari only if it was asked during one. */
export function allowChime() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

function chime() {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 4 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 4 * NOTE_SECONDS);
  }
}

/** @param {string} hash */
const isLookingAt = (hash) => !document.hidden && document.hasFocus() && location.hash === hash;

/** @param {string} hash */
function call(hash) {
  const calling = new AbortController();
  let lit = false;
  function blink() {
    lit = !lit;
    setAlert(lit ? t("call.started") : null);
  }
  const timer = setInterval(blink, BLINK_MS);
  const stopIfBack = () => isLookingAt(hash) && calling.abort();
  calling.signal.addEventListener("abort", () => {
    clearInterval(timer);
    setAlert(null);
  });
  for (const type of ["visibilitychange", "focus"]) addEventListener(type, stopIfBack, { signal: calling.signal });
  on("screen", stopIfBack, calling.signal);
  on("seat", () => calling.abort(), calling.signal);
  blink();
  chime();
}

addEventListener("click", () => audio && allowChime(), { capture: true });
on("TABLE_GAME_UPDATE", ({ channel_id, slot, view }) => {
  const hash = tableHash(channel_id, slot);
  if (hash !== waitingAt || view.summary.status === "lobby") return;
  waitingAt = null;
  if (view.summary.status === "playing" && view.viewer_position !== null && !isLookingAt(hash)) call(hash);
});
