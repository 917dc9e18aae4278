// This tab's place in a call. The server says who its peers are, and it hangs up on anyone else.

import { listed, must, toast } from "/web/kit.js";
import { current, savedCall } from "./current.js";
import { showCall } from "./dialog.js";
import { drawLine, drawPlate } from "./marks.js";
import { Microphone } from "./microphone.js";
import { Peer } from "./peer.js";
import { words } from "./words.js";

/** @import { Api } from "/web/kit.js" */
/** @import { CallPage, PlatePage, RoomPage } from "./current.js" */
/** @import { Link } from "./peer.js" */

/** @typedef {{channelId: string, slot: string | null, relayed: boolean}} Wanted */
/** @typedef {{muted?: boolean, deaf?: boolean}} Flags */

export { words };

const [JOIN, LEAVE, SIGNAL] = /** @type {const} */ ([64, 65, 66]);
const RENEW_MS = 20_000;
const RETRY_MS = 2_500;
const LEVEL_MS = 200;
// How long the page may be online and yet out of the room, as while it comes back after a restart.
const OUTSIDE_MS = 8_000;
const MAX_EARLY_SIGNALS = 200;

export class Call {
  /** @type {Map<string, Peer>} */
  peers = new Map();
  muted = false;
  deaf = false;
  /**
   * The table to whose call a ranked game has taken the reader from the room's, until it ends.
   * @type {string | null}
   */
  apartAt = null;
  views = {
    /** @param {HTMLElement} root */
    line: (root) => drawLine(this, root),
    /** @param {HTMLElement} root @param {PlatePage} page */
    plate: (root, page) => drawPlate(this, root, page),
    /** @param {RoomPage} page @param {() => Api.PartialUser[]} talking */
    dialog: (page, talking) => showCall(this, page, talking),
  };
  /** @type {Wanted | null} */
  #wanted = null;
  /** @type {Microphone | null} */
  #microphone = null;
  #clientId = "";
  /** @type {Api.AudioCallUpdate | null} */
  #update = null;
  /** @type {Api.AudioCallSignal[]} */
  #early = [];
  /** @type {number | undefined} */
  #timer;
  #joinAt = 0;
  /** @type {number | null} */
  #outsideSince = null;

  /** @param {CallPage} page */
  constructor(page) {
    this.page = page;
    page.on("CALL_UPDATE", (update) => this.#take(update));
    page.on("CALL_SIGNAL", (signal) => this.#pass(signal));
    page.on("OP_ERROR", (error) => error.op === JOIN && this.#refused(error));
    page.on("online", () => (this.#joinAt = 0));
    let userId = page.user?.id;
    page.on("account", () => {
      if (!page.user || (userId && userId !== page.user.id)) this.leave();
      userId = page.user?.id;
    });
  }

  get isOn() {
    return Boolean(this.#microphone);
  }

  get microphone() {
    return must(this.#microphone);
  }

  get #slot() {
    return this.apartAt ?? must(this.#wanted).slot;
  }

  /**
   * `slot` is the table at which the reader plays, if any. Says why if there is no microphone.
   * `relayed` is what the reader was promised, which holds even if the site's settings change.
   * @param {Wanted & Flags} wanted
   */
  async join({ channelId, slot, relayed, muted = false, deaf = false }) {
    this.leave();
    const wanted = { channelId, slot, relayed };
    this.#wanted = wanted;
    try {
      const microphone = await Microphone.open(() => {
        for (const peer of this.peers.values()) peer.renew();
      });
      if (this.#wanted !== wanted) return microphone.close();
      this.#microphone = microphone;
    } catch (error) {
      return this.leave(error instanceof Error && error.name in words ? error.name : "microphone");
    }
    this.#clientId = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#joinAt = 0;
    this.#timer = setInterval(() => this.#tick(), LEVEL_MS);
    this.set({ muted, deaf });
  }

  /**
   * `reason` is the key of a word to show.
   * @param {string} [reason]
   */
  leave(reason) {
    if (this.isOn) this.page.send(LEAVE, { client_id: this.#clientId });
    this.page.setVoiceFlags({ self_mute: false, self_deaf: false });
    clearInterval(this.#timer);
    this.#keepPeers([]);
    this.#microphone?.close();
    this.#wanted = this.#microphone = this.#update = this.#outsideSince = this.apartAt = null;
    savedCall.write(null);
    if (reason) toast(this.page.t(reason));
    this.#changed();
  }

  /** @param {Flags} flags */
  set({ muted = this.muted, deaf = this.deaf }) {
    Object.assign(this, { muted, deaf });
    this.page.setVoiceFlags({ self_mute: muted, self_deaf: deaf });
    savedCall.write({ ...must(this.#wanted), muted, deaf });
    this.#tick();
  }

  /** @param {string} userId */
  volumeOf(userId) {
    return this.page.store.get("volumes")?.[userId] ?? 1;
  }

  /** @param {string} userId @param {number} volume */
  setVolume(userId, volume) {
    this.page.store.set("volumes", { ...this.page.store.get("volumes"), [userId]: volume });
    this.#tick();
  }

  /**
   * What to show of an account, or null if it is not in the call.
   * @param {string} userId
   */
  stateOf(userId) {
    if (!this.isOn) return null;
    if (userId === this.page.user?.id)
      return this.muted ? "muted" : this.microphone.isSpeaking() ? "speaking" : "listening";
    const peer = [...this.peers.values()].find(({ user }) => user.id === userId);
    if (peer?.state !== "connected") return peer?.state ?? null;
    if (this.#voicesOf(userId).some((voice) => voice.self_mute)) return "muted";
    return this.volumeOf(userId) === 0 ? "silenced" : peer.isSpeaking ? "speaking" : "listening";
  }

  /** @param {string} userId */
  #voicesOf(userId) {
    const room = this.page.rooms.find(({ channelId }) => channelId === must(this.#wanted).channelId);
    return room?.voices.filter((voice) => voice.user_id === userId) ?? [];
  }

  /** Bring the microphone, the speakers and the server into line with what the reader wants. */
  #tick() {
    const { page } = this;
    const now = Date.now();
    this.microphone.track.enabled = !this.muted;
    for (const { audio, user } of this.peers.values()) {
      audio.volume = this.volumeOf(user.id);
      audio.muted = this.deaf || this.volumeOf(user.id) === 0;
    }
    const isInside = page.online && page.user !== null && this.#voicesOf(page.user.id).length > 0;
    this.#outsideSince = isInside || !page.online ? null : (this.#outsideSince ?? now);
    if (now - (this.#outsideSince ?? now) > OUTSIDE_MS) return this.leave("ended");
    if (isInside && this.apartAt && !page.seat) this.#moveTo(null);
    if (isInside && now >= this.#joinAt) {
      this.#joinAt = now + (this.#update?.peer_id ? RENEW_MS : RETRY_MS);
      page.send(JOIN, {
        channel_id: must(this.#wanted).channelId,
        slot: this.#slot,
        client_id: this.#clientId,
      });
    }
    this.#changed();
  }

  /** @param {Api.AudioCallUpdate} update */
  #take(update) {
    if (!this.isOn) return;
    const isOwn = update.client_id === this.#clientId;
    const isSameCall = update.channel_id === must(this.#wanted).channelId && update.slot === this.#slot;
    if (!isOwn && update.peer_id && this.#update) return this.leave("elsewhere");
    if (!isOwn || !isSameCall || (this.#update && update.revision < this.#update.revision)) return;
    if (update.peer_id !== this.#update?.peer_id) this.#keepPeers([]);
    if (Boolean(update.peer_id) !== Boolean(this.#update?.peer_id))
      this.#joinAt = update.peer_id ? Date.now() + RENEW_MS : 0;
    this.#update = update;
    if (update.peer_id && update.apart.length)
      toast(this.page.t("apart.others", { names: listed(update.apart.map(this.page.nameOf)) }));
    this.#keepPeers(update.peers);
    for (const signal of this.#early.splice(0)) this.#pass(signal);
    this.#tick();
  }

  /** @param {Api.AudioCallPeer[]} named */
  #keepPeers(named) {
    for (const [id, peer] of this.peers) {
      if (named.some(({ peer_id }) => peer_id === id)) continue;
      peer.close();
      this.peers.delete(id);
    }
    for (const each of named.filter(({ peer_id }) => !this.peers.has(peer_id))) {
      this.peers.set(each.peer_id, new Peer(each, must(this.#update?.peer_id), this.#link()));
    }
  }

  /** @returns {Link} */
  #link() {
    return {
      track: () => this.microphone.track,
      configuration: () => ({
        iceServers: must(this.#update).ice_servers,
        iceTransportPolicy: must(this.#update).relay_only || must(this.#wanted).relayed ? "relay" : "all",
      }),
      signal: (message) => this.page.send(SIGNAL, message),
      changed: ({ state, user }) =>
        state === "failed" && toast(this.page.t("failed", { name: this.page.nameOf(user) })),
    };
  }

  /**
   * From another node, a peer's offer can come before the update that names the peer.
   * @param {Api.AudioCallSignal} signal
   */
  #pass(signal) {
    const peer = this.peers.get(signal.peer_id);
    if (peer) peer.receive(signal);
    else if (this.isOn) this.#early = [...this.#early.slice(1 - MAX_EARLY_SIGNALS), signal];
  }

  /** @param {Api.OpError} error */
  #refused({ code, reason, status }) {
    if (!this.isOn || code === "USER_NOT_IN_VOICE" || status === 429 || status >= 500) return;
    const { seat } = this.page;
    // The refusal can come before the news of the seat, and the next try then finds it.
    if (reason === "ranked") return seat && !this.apartAt && this.#moveTo(seat.slot);
    if (reason === "not_a_player" && this.apartAt) return this.#moveTo(null);
    this.leave([reason, code].find((key) => key && key in words) ?? "ended");
  }

  /**
   * A ranked game takes its players out of the room's call, and they go on in their table's. Null leads back.
   * @param {string | null} slot
   */
  #moveTo(slot) {
    this.apartAt = slot;
    this.#joinAt = 0;
    this.#update = null;
    this.#keepPeers([]);
    toast(this.page.t(slot ? "apart" : "together"));
  }

  #changed() {
    current.changed.dispatchEvent(new Event("change"));
  }
}
