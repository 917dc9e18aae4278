// The frames of a table's game: read from the server, and then extended by the table's own updates.

import { api } from "./api.js";
import { must } from "./must.js";
import { joinRoom } from "./voice.js";
import { report } from "./widgets.js";

/** @import { Api, Frame } from "/web/kit.js" */
/** @import { Feed } from "./feed.js" */

const PAUSE_MS = 300;

export class TableHistory {
  /** @type {Api.LogFrame[]} */
  #read = [];
  #readVersion = -1;
  /** @type {Map<number, Frame>} */
  #heard = new Map();
  /** @type {Promise<boolean> | null} */
  #reading = null;

  /** @param {Feed} feed */
  constructor(feed) {
    this.feed = feed;
  }

  /** Resolves to every frame up to the table's present version. If the server cannot be read, to those in hand. */
  async frames() {
    const { summary, events } = must(this.feed.table);
    // A change with no events may still be a move, and only the server's frame says whose.
    if (events.length) this.#heard.set(summary.version, { position: null, events });
    while (!this.#heardSince() && !this.feed.signal.aborted) {
      this.#reading ??= this.#readOn().finally(() => (this.#reading = null));
      if (!(await this.#reading)) break;
    }
    return [...this.#read, ...(this.#heardSince() ?? [])];
  }

  /** The frames that have come since the last reading, or null if any is missing. */
  #heardSince() {
    const { version } = must(this.feed.table).summary;
    if (this.#readVersion < 0) return null;
    const length = Math.max(0, version - this.#readVersion);
    const frames = Array.from({ length }, (_, index) => this.#heard.get(this.#readVersion + 1 + index));
    return frames.every((frame) => frame !== undefined) ? frames : null;
  }

  async #readOn() {
    const { roomId, path, table } = this.feed;
    // Bots can move faster than the log may be read.
    if (this.#readVersion >= 0) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      const [frames, connection] = [[...this.#read], await joinRoom(roomId)];
      /** @type {Api.Log} */
      let page;
      do {
        page = await api(
          "GET",
          `${path}/log?views=false&after=${frames.at(-1)?.number ?? 0}&connection_id=${connection}`,
        );
        if (page.game_id !== must(table).game_id) return false;
        frames.push(...page.frames);
      } while (page.next_offset !== null);
      [this.#read, this.#readVersion] = [frames, page.version];
      return true;
    } catch (error) {
      report(error, () => {});
      return false;
    }
  }
}
