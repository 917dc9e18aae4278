// The gateway socket, kept open for as long as someone is signed in.
//
// After a drop it resumes the session, so that no dispatch is lost. After a reload, or when the server
// no longer has the session, it identifies, and READY brings the whole state.

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK] = [
  0, 1, 2, 6, 7, 9, 10, 11,
];
const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 6_000;
const MAX_RETRY_MS = 3_000;
const REFUSED_RETRY_MS = 30_000;
const BAD_TOKEN = 4004;
const BAD_SEQUENCE = 4007;
// The server takes 1000 and 1001, a browser's own code on reload, to mean leaving the room at once.
const WILL_RECONNECT = 4000;

const events = new EventTarget();
let token = null;
let sessionId = null;
let sequence = null;
let socket = null;
// How far this socket got: "opening", then "greeted" by Hello, then "online".
let progress;
let timer;
let failures = 0;

export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** Listen for a dispatch, or for one of the page's own events, which have lower-case names. */
export const on = (name, listener, signal) =>
  events.addEventListener(name, (event) => listener(event.detail), { signal });

/** The next of these events that `wanted` accepts, as `[name, data]`. */
export function next(names, wanted = () => true) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    for (const name of names) on(name, (data) => wanted(data, name) && resolve([name, data]), waiting.signal);
  }).finally(() => waiting.abort());
}

/** Returns false, and sends nothing, while the socket is not open. */
export function send(op, d) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify({ op, d }));
  return open;
}

/** End the current session, and start one with this token unless it is null. */
export function connect(newToken) {
  closeSocket(1000);
  [token, sessionId, failures] = [newToken, null, 0];
  openSocket();
}

/** Give this socket up, and open another after a pause that grows with each failure. */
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

function receive({ op, d, s, t }) {
  if (op === HELLO) progress = "greeted";
  if (op === INVALID_SESSION || op === RECONNECT) sessionId = null;
  if (op === HELLO || op === INVALID_SESSION) startSession();
  if (op === RECONNECT) reconnect();
  if (op === HEARTBEAT) heartbeat();
  if (t === "READY") sessionId = d.session_id;
  // Each heartbeat is timed from an answer, because hidden tabs slow down timers that set one another.
  if (op === ACK || t === "READY" || t === "RESUMED") after(HEARTBEAT_MS, heartbeat);
  if (op === DISPATCH) {
    sequence = s;
    emit(t, d);
  }
}

function startSession() {
  if (sessionId) return send(RESUME, { token, session_id: sessionId, seq: sequence });
  sequence = null;
  send(IDENTIFY, { token, scope: "channel" });
}

function heartbeat() {
  send(HEARTBEAT, sequence);
  after(ANSWER_MS, reconnect);
}

function after(milliseconds, work) {
  clearTimeout(timer);
  timer = setTimeout(work, milliseconds);
}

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

on("online", () => ([progress, failures] = ["online", 0]));
addEventListener("pagehide", () => reconnect());
addEventListener("online", checkSocket);
document.addEventListener("visibilitychange", () => document.hidden || checkSocket());
