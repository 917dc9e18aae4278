// The messages of a screen that the reader has not seen. The server keeps how far they have read.

import { h, isRefusal } from "/web/kit.js";

/** @import { Api, Page, PageAt } from "/web/kit.js" */

/** @typedef {{draft: {userId?: string, channelId: string, text: string} | null}} Kept */
/** @typedef {PageAt<"room", object, Kept>} RoomPage */
/** @typedef {(message: Api.ChatMessage) => boolean} IsGone */

/** Fires `change` for the unread messages, and `stale` when what the reader may read must be asked for again. */
export class Inbox extends EventTarget {
  /** @type {Api.ChatMessage[]} */
  unread = [];
  /** Whether the server now counts the reader as at the table. After a drop, a spectator must first watch it anew. */
  isAdmitted = false;
  // For the request that is under way: what has come, and tests for what has gone, since it began.
  /** @type {{come: Api.ChatMessage[], gone: IsGone[]} | null} */
  #since = null;

  /** @param {RoomPage} page */
  constructor(page) {
    super();
    this.page = page;
    /** @param {{channel_id: string, slot: string | null}} where */
    const isHere = ({ channel_id, slot }) => channel_id === page.channelId && (!slot || slot === page.slot);
    page.on("MESSAGE_CREATE", (message) => {
      if (!isHere(message) || message.author.id === page.user?.id) return;
      this.#since?.come.push(message);
      this.#keep([...this.unread, message]);
    });
    page.on("MESSAGE_ACK", (read) => isHere(read) && this.dropUpTo(read.slot, read.message_id));
    onDeleted(page, (isGone) => this.#drop(isGone));

    let known = "";
    /** @type {RoomPage["table"]} */
    let viewAtDrop;
    const follow = (always = false) => {
      const { table } = page;
      this.isAdmitted = Boolean(table?.viewer_position || (table?.spectating && table !== viewAtDrop));
      // What spectators wrote may come when the game ends.
      const now = [this.isAdmitted, table?.summary.status].join();
      if (page.online && (always || now !== known)) this.#load();
      known = now;
    };
    page.on("offline", () => {
      viewAtDrop = page.table;
      follow();
    });
    page.on("table", () => follow());
    for (const name of /** @type {const} */ (["online", "CHAT_BLOCKS_UPDATE"])) page.on(name, () => follow(true));
    follow();
  }

  /** @param {string | null} slot @param {string} id */
  dropUpTo(slot, id) {
    this.#drop((each) => each.slot === slot && BigInt(each.id) <= BigInt(id));
  }

  async #load() {
    const { api, channelId, slot } = this.page;
    this.#since = { come: [], gone: [] };
    const since = this.#since;
    this.dispatchEvent(new Event("stale"));
    try {
      const found = await api("GET", `/channels/${channelId}/unread-messages?${slot ? `slot=${slot}` : ""}`);
      if (this.#since !== since) return;
      this.#keep([...found.reverse(), ...since.come].filter((each) => !since.gone.some((isGone) => isGone(each))));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    } finally {
      if (this.#since === since) this.#since = null;
    }
  }

  /** @param {IsGone} isGone */
  #drop(isGone) {
    this.#since?.gone.push(isGone);
    if (this.unread.some(isGone)) this.#keep(this.unread.filter((each) => !isGone(each)));
  }

  /** @param {Api.ChatMessage[]} messages */
  #keep(messages) {
    this.unread = distinct(messages).slice(-99);
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Api.ChatMessage[]} messages */
export const distinct = (messages) =>
  [...new Map(messages.map((each) => [each.id, each])).values()].sort((a, b) => (BigInt(a.id) < BigInt(b.id) ? -1 : 1));

/** @param {number} count */
export const countBadge = (count) => count > 0 && h("b", { style: { color: "var(--tea)" } }, count);

/**
 * `handle` is given a test for the messages that have gone.
 * @param {Pick<Page, "on">} page @param {(isGone: IsGone) => void} handle
 */
export function onDeleted(page, handle) {
  page.on("MESSAGE_DELETE", ({ id }) => handle((each) => each.id === id));
  page.on("MESSAGE_DELETE_BULK", ({ author_id }) => handle((each) => each.author.id === author_id));
}
