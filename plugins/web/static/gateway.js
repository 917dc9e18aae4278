// The gateway socket, kept open for as long as someone is signed in.
//
// After a drop it resumes the session, so that no dispatch is lost. After a reload, or when the server
// no longer has the session, it identifies, and READY brings the whole state.

/** @import { Api, Dispatches, Events, Ops } from "/web/kit.js" */

/**
 * The events that plugins are not told of.
 * @typedef {object} InnerEvents
 * @property {null} way_added
 * @property {null} screen
 * @property {null} seat
 * @property {null} kicked
 * @property {null} revoked
 * @property {null} refused
 * @property {string} unreachable
 * @property {string | null} displaced
 * @property {{greeted: boolean, closeCode?: number}} connection_failed
 */

/** @typedef {Events & InnerEvents} AllEvents */

/**
 * @template {keyof AllEvents} Name
 * @typedef {{[Each in Name]: [Each, AllEvents[Each]]}[Name]} Heard
 */

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK] = /** @type {const} */ ([
  0, 1, 2, 6, 7, 9, 10, 11,
]);
const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 6_000;
const MAX_RETRY_MS = 3_000;
const REFUSED_RETRY_MS = 30_000;
const BAD_TOKEN = 4004;
const BAD_SEQUENCE = 4007;
// The server takes 1000 and 1001, a browser's own code on reload, to mean leaving the room at once.
const WILL_RECONNECT = 4000;

const events = new EventTarget();
/** @type {string | null} */
let token = null;
/** @type {string | null} */
let sessionId = null;
/** @type {number | null} */
let sequence = null;
/** @type {WebSocket | null} */
let socket = null;
/**
 * How far this socket got. It is greeted by Hello.
 * @type {"opening" | "greeted" | "online"}
 */
let progress = "opening";
/** @type {number | undefined} */
let timer;
let failures = 0;

/**
 * @template {keyof AllEvents} Name
 * @param {Name} name @param {AllEvents[Name]} [detail]
 */
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/**
 * Listen for a dispatch, or for one of the page's own events, which have lower-case names.
 * @template {keyof AllEvents} Name
 * @param {Name} name @param {(data: AllEvents[Name]) => unknown} listener @param {AbortSignal} [signal]
 */
export const on = (name, listener, signal) =>
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });

/** @param {(keyof AllEvents)[]} names @param {() => unknown} listener @param {AbortSignal} [signal] */
export function onEach(names, listener, signal) {
  for (const name of names) on(name, listener, signal);
}

/**
 * The next of these events that `wanted` accepts, as `[name, data]`.
 * @template {keyof AllEvents} Name
 * @param {readonly Name[]} names @param {(data: AllEvents[Name]) => boolean} [wanted]
 */
export function next(names, wanted = () => true) {
  const waiting = new AbortController();
  /** @type {Promise<Heard<Name>>} */
  const heard = new Promise((resolve) => {
    for (const name of names)
      on(name, (data) => wanted(data) && resolve(/** @type {Heard<Name>} */ ([name, data])), waiting.signal);
  });
  return heard.finally(() => waiting.abort());
}

/**
 * Returns false, and sends nothing, while the socket is not open.
 * @template {keyof Ops} Op
 * @param {Op} op @param {Ops[Op]} d
 */
export function send(op, d) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket?.send(JSON.stringify({ op, d }));
  return open;
}

/**
 * End the current session, and start one with this token unless it is null.
 * @param {string | null} newToken
 */
export function connect(newToken) {
  closeSocket(1000);
  [token, sessionId, failures] = [newToken, null, 0];
  openSocket();
}

/**
 * Give this socket up, and open another after a pause that grows with each failure.
 * @param {number} [closeCode]
 */
export function reconnect(closeCode) {
  if (!socket) return;
  closeSocket(WILL_RECONNECT);
  emit("offline");
  if (progress !== "online") emit("connection_failed", { greeted: progress === "greeted", closeCode });
  after(Math.min(MAX_RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random() / 2), openSocket);
}

/** The token may still be good: its account is shut out for now, or it belongs to another store. */
function waitOutRefusal() {
  closeSocket(1000);
  sessionId = null;
  emit("offline");
  emit("refused");
  after(REFUSED_RETRY_MS, openSocket);
}

function openSocket() {
  if (!token) return;
  progress = "opening";
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/gateway?v=1&encoding=json`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    if (code === BAD_SEQUENCE) sessionId = null;
    if (code !== BAD_TOKEN) reconnect(code);
    // An error code as the reason shuts the account out. Only a store that took the token can revoke it.
    else if (/^[A-Z_]+$/.test(reason) || progress !== "online") waitOutRefusal();
    else emit("revoked");
  };
  after(HEARTBEAT_MS, reconnect);
}

/** @param {{op: number, d: Dispatches[keyof Dispatches], s: number, t: keyof Dispatches}} fields */
function receive({ op, d, s, t }) {
  if (op === HELLO) progress = "greeted";
  if (op === INVALID_SESSION || op === RECONNECT) sessionId = null;
  if (op === HELLO || op === INVALID_SESSION) startSession();
  if (op === RECONNECT) reconnect();
  if (op === HEARTBEAT) heartbeat();
  if (t === "READY") sessionId = /** @type {Api.Ready} */ (d).session_id;
  // Each heartbeat is timed from an answer, because hidden tabs slow down timers that set one another.
  if (op === ACK || t === "READY" || t === "RESUMED") after(HEARTBEAT_MS, heartbeat);
  if (op === DISPATCH) {
    sequence = s;
    emit(t, d);
  }
}

function startSession() {
  if (!token) return;
  if (sessionId) return send(RESUME, { token, session_id: sessionId, seq: sequence ?? 0 });
  sequence = null;
  send(IDENTIFY, { token, scope: "channel" });
}

function heartbeat() {
  send(HEARTBEAT, sequence);
  after(ANSWER_MS, reconnect);
}

/** @param {number} milliseconds @param {() => void} work */
function after(milliseconds, work) {
  clearTimeout(timer);
  timer = setTimeout(work, milliseconds);
}

/** @param {number} code */
function closeSocket(code) {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close(code);
  socket = null;
}

/** A socket can die unnoticed while the device sleeps or changes network, so it is tried at once. */
function checkSocket() {
  if (!socket) openSocket();
  else if (progress === "online") heartbeat();
}

on("online", () => {
  [progress, failures] = ["online", 0];
});
addEventListener("pagehide", () => reconnect());
addEventListener("online", checkSocket);
document.addEventListener("visibilitychange", () => document.hidden || checkSocket());
