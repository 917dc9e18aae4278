// The gateway socket, kept open for as long as someone is signed in.
//
// It always identifies afresh and never resumes: a reload, a drop and a restart then take one path,
// in which READY brings the whole state and voice.js takes its old connection over.

const BEAT_MS = 10_000;
const ANSWER_MS = 6_000;
const LONGEST_RETRY_MS = 3_000;
const BAD_TOKEN = 4004;
// The server takes 1000 and 1001, a browser's own code on reload, to mean leaving the room at once.
const WILL_RECONNECT = 4000;

const events = new EventTarget();
let socket = null;
let token = null;
let timer;
let failures = 0;

export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** Hear a dispatch, or one of the page's own events, which have lower-case names. */
export const on = (name, listener, signal) =>
  events.addEventListener(name, (event) => listener(event.detail), { signal });

/** The next of these events that `wanted` accepts, as `[name, data]`. */
export function next(names, wanted = () => true) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    for (const name of names) on(name, (data) => wanted(data, name) && resolve([name, data]), waiting.signal);
  }).finally(() => waiting.abort());
}

export function send(op, d) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ op, d }));
}

export function connect(withToken) {
  closeSocket(1000);
  token = withToken;
  if (!token) return;
  let sequence = null;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/gateway?v=1&encoding=json`);
  socket.onclose = ({ code }) => (code === BAD_TOKEN ? emit("revoked", token) : reconnect());
  socket.onmessage = ({ data }) => {
    const { op, d, s, t } = JSON.parse(data);
    if (op === 10) send(2, { token });
    if (op === 7) reconnect();
    if (op === 0) sequence = s;
    if (t === "READY") failures = 0;
    // Each beat is timed from an answer. Hidden tabs slow down timers that set one another.
    if (op === 11 || t === "READY") after(BEAT_MS, beat);
    if (op === 0) emit(t, d);
  };
  const beat = () => {
    send(1, sequence);
    after(ANSWER_MS, reconnect);
  };
  after(BEAT_MS, reconnect);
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

export function reconnect() {
  if (!token) return;
  closeSocket(WILL_RECONNECT);
  emit("offline");
  after(Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random() / 2), () => connect(token));
}

addEventListener("pagehide", reconnect);
addEventListener("online", () => socket || connect(token));
