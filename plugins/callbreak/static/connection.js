// The socket of the rooms: it sends `hello`, and reconnects after a drop or a restart.

const VERSION = 1;
const REPLACED = 4000;
const PING_MS = 15_000;
const MAX_WAIT_MS = 5_000;

/** `state` is `idle`, `connecting`, `open`, `lost` or `replaced`. `onMessage` gets each message, and `{t: "connection"}` when that changes. */
export class Connection {
  state = "idle";
  #socket = null;
  #first = null;
  #failures = 0;
  #timer;

  constructor(store, onMessage, signal) {
    Object.assign(this, { store, onMessage });
    signal.addEventListener("abort", () => this.#disconnect());
  }

  /** Connect under the stored name and token, and send `first` once welcomed. */
  open(first = null) {
    this.#first = first;
    this.#setState("connecting");
    this.#connect();
  }

  send(message) {
    if (this.state === "open") this.#socket.send(JSON.stringify(message));
    return this.state === "open";
  }

  #connect() {
    this.#disconnect();
    const { store } = this;
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/callbreak/ws`));
    socket.onopen = () => socket.send(JSON.stringify({ t: "hello", v: VERSION, token: store.get("token"), name: store.get("name") }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
  }

  #receive(message) {
    if (message.t === "welcome") {
      this.store.set("token", message.token);
      this.#failures = 0;
      this.#setState("open");
      if (this.#first) this.send(this.#first);
      this.#first = null;
    }
    if (message.t === "welcome" || message.t === "pong") this.#pingIn(message.t === "pong" ? PING_MS : 0);
    this.onMessage(message);
  }

  /** A network that has gone away closes nothing, so a ping with no pong counts as a drop. */
  #pingIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.send({ t: "ping" });
      this.#timer = setTimeout(() => this.#lose(), PING_MS);
    }, ms);
  }

  #lose(code) {
    this.#disconnect();
    this.#setState(code === REPLACED ? "replaced" : "lost");
    if (code === REPLACED) return;
    const wait = Math.min(MAX_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #setState(state) {
    this.state = state;
    this.onMessage({ t: "connection" });
  }
}
