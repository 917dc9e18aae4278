// The socket of the rooms: it sends `hello`, and reconnects after a drop or a restart.

import { must } from "/web/kit.js";

/** @import { Api, Store } from "/web/kit.js" */

/** @typedef {{token: string, name: string}} Kept */

/** @typedef {Api.FromCallbreakWs | {t: "connection"}} News */

const VERSION = 1;
const REPLACED = 4000;
const PING_MS = 15_000;
const MAX_WAIT_MS = 5_000;

/** `onMessage` gets each message, and `{t: "connection"}` when `state` changes. */
export class Connection {
  /** @type {"idle" | "connecting" | "open" | "lost" | "replaced"} */
  state = "idle";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Api.ToCallbreakWs | null} */
  #first = null;
  #failures = 0;
  /** @type {number | undefined} */
  #timer;

  /** @param {Store<Kept>} store @param {(message: News) => void} onMessage @param {AbortSignal} signal */
  constructor(store, onMessage, signal) {
    this.store = store;
    this.onMessage = onMessage;
    signal.addEventListener("abort", () => this.#disconnect());
  }

  /**
   * Connect under the stored name and token, and send `first` once welcomed.
   * @param {Api.ToCallbreakWs | null} [first]
   */
  open(first = null) {
    this.#first = first;
    this.#setState("connecting");
    this.#connect();
  }

  /** @param {Api.ToCallbreakWs} message */
  send(message) {
    if (this.state === "open") must(this.#socket).send(JSON.stringify(message));
    return this.state === "open";
  }

  #connect() {
    this.#disconnect();
    const { store } = this;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/callbreak/ws`);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ t: "hello", v: VERSION, token: store.get("token"), name: store.get("name") }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
  }

  /** @param {Api.FromCallbreakWs} message */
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

  /**
   * A network that has gone away closes nothing, so a ping with no pong counts as a drop.
   * @param {number} ms
   */
  #pingIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.send({ t: "ping" });
      this.#timer = setTimeout(() => this.#lose(), PING_MS);
    }, ms);
  }

  /** @param {number} [code] */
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

  /** @param {Connection["state"]} state */
  #setState(state) {
    this.state = state;
    this.onMessage({ t: "connection" });
  }
}
