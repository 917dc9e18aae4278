// The connection to one other browser. The peer with the lower ID offers, so offers never cross.

const CONNECT_MS = 12_000;
const MAX_CONNECT_MS = 48_000;
const SPEAKING_LEVEL = 0.02;
const FRESH_MS = 500;

export class Peer {
  state = "connecting";
  audio = new Audio();
  #connection = null;
  #attempt = 0;
  #timer;
  #steps = Promise.resolve();

  /** `link` has `track`, `configuration()`, `signal(message)` and `changed(peer)`. */
  constructor({ peer_id, user }, ownId, link) {
    Object.assign(this, { id: peer_id, user, link, offers: BigInt(ownId) < BigInt(peer_id) });
    this.audio.autoplay = true;
    this.#try();
  }

  get isSpeaking() {
    const [source] = this.#connection?.getReceivers()[0]?.getSynchronizationSources() ?? [];
    return source?.audioLevel > SPEAKING_LEVEL && Date.now() - source.timestamp < FRESH_MS;
  }

  /** Signals are handled one after another, since a candidate needs the description before it. */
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

  #open(attempt) {
    this.#connection?.close();
    const connection = (this.#connection = new RTCPeerConnection(this.link.configuration()));
    this.#attempt = attempt;
    connection.addTrack(this.link.track);
    connection.ontrack = ({ track }) => (this.audio.srcObject = new MediaStream([track]));
    connection.onicecandidate = ({ candidate }) => candidate?.candidate && this.#send("candidate", JSON.stringify(candidate));
    connection.onconnectionstatechange = () => {
      if (connection.connectionState === "connected") {
        clearTimeout(this.#timer);
        this.#become("connected");
      } else if (this.state === "connected") {
        this.#become("connecting");
        this.#try();
      }
    };
    return connection;
  }

  async #describe(connection) {
    await connection.setLocalDescription();
    this.#send(connection.localDescription.type, connection.localDescription.sdp);
  }

  #send(type, data) {
    this.link.signal({ peer_id: this.id, attempt: this.#attempt, type, data });
  }

  /** A step fails on what another browser sent, and the attempt then runs out like any other. */
  #step(work) {
    this.#steps = this.#steps.then(() => this.state === "closed" || work()).catch(() => {});
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.link.changed(this);
  }
}
