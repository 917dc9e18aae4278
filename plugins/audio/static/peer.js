// The connection to one other browser. The peer with the lower ID offers, so offers never cross.

import { must } from "/web/kit.js";

/** @import { Api } from "/web/kit.js" */

/**
 * @typedef {object} Link
 * @property {() => MediaStreamTrack} track
 * @property {() => RTCConfiguration} configuration
 * @property {(message: Api.AudioCallSignal) => unknown} signal
 * @property {(peer: Peer) => unknown} changed
 */

const CONNECT_MS = 12_000;
const MAX_CONNECT_MS = 48_000;
// A connection that is `disconnected` mostly comes back by itself, as when a phone passes a dead spot.
const RECOVER_MS = 10_000;
const SPEAKING_LEVEL = 0.02;
const FRESH_MS = 500;

export class Peer {
  /** @type {"connecting" | "connected" | "failed" | "closed"} */
  state = "connecting";
  audio = new Audio();
  /** @type {RTCPeerConnection | null} */
  #connection = null;
  #attempt = 0;
  #lastSound = { timestamp: 0, heardAt: -Infinity };
  /** @type {number | undefined} */
  #timer;
  /** @type {Promise<unknown>} */
  #steps = Promise.resolve();

  /** @param {Api.AudioCallPeer} peer @param {string} ownId @param {Link} link */
  constructor({ peer_id, user }, ownId, link) {
    this.id = peer_id;
    this.user = user;
    this.link = link;
    this.offers = BigInt(ownId) < BigInt(peer_id);
    this.audio.autoplay = true;
    this.#try();
  }

  /** Browsers differ in the clock of a `timestamp`, so all that counts is when it last changed. */
  get isSpeaking() {
    const [source] = this.#connection?.getReceivers()[0]?.getSynchronizationSources() ?? [];
    if (!source) return false;
    const now = performance.now();
    if (source.timestamp !== this.#lastSound.timestamp) this.#lastSound = { timestamp: source.timestamp, heardAt: now };
    return (source.audioLevel ?? 0) > SPEAKING_LEVEL && now - this.#lastSound.heardAt < FRESH_MS;
  }

  /** Send the microphone's new track. Whatever interrupted the old one may have paused the sound too. */
  renew() {
    this.#step(() => this.#connection?.getSenders()[0]?.replaceTrack(this.link.track()));
    if (this.audio.srcObject) this.audio.play().catch(() => {});
  }

  /**
   * Signals are handled one after another, since a candidate needs the description before it.
   * @param {Api.AudioCallSignal} signal
   */
  receive({ attempt, type, data }) {
    this.#step(async () => {
      if (type === "offer" && !this.offers) this.#open(attempt);
      const connection = attempt === this.#attempt && this.#connection;
      if (!connection) return;
      if (type === "candidate") return connection.addIceCandidate(JSON.parse(data));
      await connection.setRemoteDescription({ type, sdp: data });
      if (type === "offer") await this.#describe(connection);
    });
  }

  close() {
    this.state = "closed";
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.audio.srcObject = null;
  }

  /**
   * An attempt that is not connected in time counts as failed, and the offerer makes another.
   * Each gets longer than the last, or a slow device or network would never finish one.
   */
  #try(patience = CONNECT_MS) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#become("failed");
      this.#try(Math.min(2 * patience, MAX_CONNECT_MS));
    }, patience);
    if (this.offers) this.#step(() => this.#describe(this.#open(this.#attempt + 1)));
  }

  /** @param {number} attempt */
  #open(attempt) {
    this.#connection?.close();
    const connection = new RTCPeerConnection(this.link.configuration());
    this.#connection = connection;
    this.#attempt = attempt;
    connection.addTrack(this.link.track());
    connection.ontrack = ({ track }) => (this.audio.srcObject = new MediaStream([track]));
    connection.onicecandidate = ({ candidate }) =>
      candidate?.candidate && this.#send("candidate", JSON.stringify(candidate));
    let hasConnected = false;
    connection.onconnectionstatechange = () => {
      const { connectionState } = connection;
      hasConnected ||= connectionState === "connected";
      if (!hasConnected) return;
      clearTimeout(this.#timer);
      this.#become(connectionState === "connected" ? "connected" : "connecting");
      if (connectionState === "failed") this.#try();
      else if (connectionState !== "connected") this.#timer = setTimeout(() => this.#try(), RECOVER_MS);
    };
    return connection;
  }

  /** @param {RTCPeerConnection} connection */
  async #describe(connection) {
    await connection.setLocalDescription();
    const { type, sdp } = must(connection.localDescription);
    this.#send(type === "offer" ? "offer" : "answer", sdp);
  }

  /** @param {Api.AudioCallSignal["type"]} type @param {string} data */
  #send(type, data) {
    this.link.signal({ peer_id: this.id, attempt: this.#attempt, type, data });
  }

  /**
   * A step fails on what another browser sent, and the attempt then runs out like any other.
   * @param {() => unknown} work
   */
  #step(work) {
    this.#steps = this.#steps.then(() => this.state === "closed" || work()).catch(() => {});
  }

  /** @param {Peer["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.link.changed(this);
  }
}
