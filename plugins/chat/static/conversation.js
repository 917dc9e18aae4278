// The messages of one room or one table, kept in step with the server.

import { onDeleted } from "./page.js";

const PAGE = 50;
const KEPT = 300;

const byId = (a, b) => (BigInt(a.id) < BigInt(b.id) ? -1 : 1);

export class Conversation {
  messages = [];
  hasOlder = false;
  #arriving = null;
  // For each read that is under way, tests for the messages that have been deleted since it began.
  #reads = new Set();

  /** `slot` is null for the room. `changed` is called whenever `messages` may differ. */
  constructor(page, slot, changed) {
    Object.assign(this, { page, slot, changed, path: `/channels/${page.channelId}/messages` });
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
    const arriving = (this.#arriving = []);
    const latest = await this.#read({}, arriving);
    if (this.#arriving !== arriving) return;
    this.#arriving = null;
    this.#show(latest);
  }

  async loadOlder() {
    const older = await this.#read(this.messages.length ? { before: this.messages[0].id } : {});
    this.#show([...older, ...this.messages]);
  }

  async send(content, nonce) {
    const message = await this.page.api("POST", this.path, { content, nonce, slot: this.slot });
    this.#show([...this.messages, message]);
  }

  async #read(query, arriving = []) {
    const search = new URLSearchParams({ limit: PAGE, ...(this.slot && { slot: this.slot }), ...query });
    const deletions = [];
    this.#reads.add(deletions);
    const found = await this.page.api("GET", `${this.path}?${search}`).finally(() => this.#reads.delete(deletions));
    this.hasOlder = found.length === PAGE;
    return [...found, ...arriving].filter((each) => !deletions.some((isGone) => isGone(each)));
  }

  #show(messages) {
    this.messages = [...new Map(messages.map((message) => [message.id, message])).values()].sort(byId);
    this.changed();
  }
}
