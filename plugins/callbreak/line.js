// The socket of the rooms: it says hello, and comes back by itself after a drop or a restart.

const VERSION = 1;
const REPLACED = 4000;
const PING_MS = 15_000;
const LONGEST_WAIT_MS = 5_000;

/** `state` is `idle`, `connecting`, `open`, `lost` or `replaced`. `hear` gets each message, and `{t: "line"}` when that changes. */
export class Line {
  state = "idle";
  #socket = null;
  #first = null;
  #failures = 0;
  #timer;

  constructor(store, hear, signal) {
    Object.assign(this, { store, hear });
    signal.addEventListener("abort", () => this.#hangUp());
  }

  /** Connect under the stored name and token, and send `first` once welcomed. */
  open(first = null) {
    this.#first = first;
    this.#become("connecting");
    this.#dial();
  }

  send(message) {
    if (this.state === "open") this.#socket.send(JSON.stringify(message));
    return this.state === "open";
  }

  #dial() {
    this.#hangUp();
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
      this.#become("open");
      if (this.#first) this.send(this.#first);
      this.#first = null;
    }
    if (message.t === "welcome" || message.t === "pong") this.#pingIn(message.t === "pong" ? PING_MS : 0);
    this.hear(message);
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
    this.#hangUp();
    this.#become(code === REPLACED ? "replaced" : "lost");
    if (code === REPLACED) return;
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#dial(), wait * (0.5 + Math.random() / 2));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #become(state) {
    this.state = state;
    this.hear({ t: "line" });
  }
}
