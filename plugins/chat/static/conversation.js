// The messages of one room or one table, kept in step with the server.

import { distinct, onDeleted } from "./inbox.js";

/** @import { Api } from "/web/kit.js" */
/** @import { IsGone, RoomPage } from "./inbox.js" */

const PAGE = 50;
const KEPT = 300;
const BETWEEN_MARKS_MS = 500;

export class Conversation {
  /** @type {Api.ChatMessage[]} */
  messages = [];
  hasOlder = false;
  /** @type {Api.ChatMessage[] | null} */
  #arriving = null;
  // For each read that is under way, tests for the messages that have been deleted since it began.
  /** @type {Set<IsGone[]>} */
  #reads = new Set();
  #marked = 0n;
  #isMarking = false;
  #seen = 0n;

  /**
   * `slot` is null for the room. `changed` is called whenever `messages` may differ.
   * @param {RoomPage} page @param {string | null} slot @param {() => void} changed
   */
  constructor(page, slot, changed) {
    this.page = page;
    this.slot = slot;
    this.changed = changed;
    this.path = /** @type {const} */ (`/channels/${page.channelId}/messages`);
    page.on("MESSAGE_CREATE", (message) => {
      if (message.channel_id !== page.channelId || message.slot !== slot) return;
      this.#arriving?.push(message);
      this.hasOlder ||= this.messages.length >= KEPT;
      this.#show([...this.messages.slice(1 - KEPT), message]);
    });
    onDeleted(page, (isGone) => {
      for (const deletions of this.#reads) deletions.push(isGone);
      this.#show(this.messages.filter((each) => !isGone(each)));
    });
  }

  /** Replace what is held with the latest page, and with whatever arrives meanwhile. */
  async load() {
    /** @type {Api.ChatMessage[]} */
    const arriving = [];
    this.#arriving = arriving;
    const latest = await this.#read({}, arriving);
    if (this.#arriving !== arriving) return;
    this.#arriving = null;
    this.#show(latest);
  }

  async loadOlder() {
    const older = await this.#read(this.messages.length ? { before: this.messages[0].id } : {});
    this.#show([...older, ...this.messages]);
  }

  /** @param {string} content @param {string} nonce */
  async send(content, nonce) {
    const message = await this.page.api("POST", this.path, { content, nonce, slot: this.slot });
    this.#show([...this.messages, message]);
  }

  /**
   * Tell the server that the reader has seen this message. In a flood, it hears of only the latest.
   * @param {string} id
   */
  async markRead(id) {
    this.#seen = BigInt(id);
    if (this.#isMarking) return;
    this.#isMarking = true;
    while (this.#marked < this.#seen) {
      this.#marked = this.#seen;
      // If this is lost, the message is counted again at the next load.
      await this.page.api("POST", `${this.path}/${this.#marked}/ack`).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_MARKS_MS));
    }
    this.#isMarking = false;
  }

  /** @param {Record<string, string>} query @param {Api.ChatMessage[]} [arriving] */
  async #read(query, arriving = []) {
    const search = new URLSearchParams({ limit: String(PAGE), ...(this.slot && { slot: this.slot }), ...query });
    /** @type {IsGone[]} */
    const deletions = [];
    this.#reads.add(deletions);
    const found = await this.page.api("GET", `${this.path}?${search}`).finally(() => this.#reads.delete(deletions));
    this.hasOlder = found.length === PAGE;
    return [...found, ...arriving].filter((each) => !deletions.some((isGone) => isGone(each)));
  }

  /** @param {Api.ChatMessage[]} messages */
  #show(messages) {
    this.messages = distinct(messages);
    this.changed();
  }
}
