// The frames of a table's game: read from the server, and then extended by the table's own updates.

import { api } from "./api.js";
import { joinRoom } from "./voice.js";
import { report } from "./widgets.js";

const PAUSE_MS = 300;

export class TableHistory {
  #read = [];
  #readVersion = -1;
  #heard = new Map();
  #reading = null;

  constructor(feed) {
    this.feed = feed;
  }

  /** Resolves to every frame up to the table's present version. If the server cannot be read, to those in hand. */
  async frames() {
    const { summary, events } = this.feed.table;
    // A change with no events may still be a move, and only the server's frame says whose.
    if (events.length) this.#heard.set(summary.version, { position: null, events });
    while (!this.#heardSince() && !this.feed.signal.aborted) {
      if (!(await (this.#reading ??= this.#readOn().finally(() => (this.#reading = null))))) break;
    }
    return [...this.#read, ...(this.#heardSince() ?? [])];
  }

  /** The frames that have come since the last reading, or null if any is missing. */
  #heardSince() {
    const { version } = this.feed.table.summary;
    if (this.#readVersion < 0) return null;
    const length = Math.max(0, version - this.#readVersion);
    const frames = Array.from({ length }, (_, index) => this.#heard.get(this.#readVersion + 1 + index));
    return frames.includes(undefined) ? null : frames;
  }

  async #readOn() {
    const { roomId, path, table } = this.feed;
    // Bots can move faster than the log may be read.
    if (this.#readVersion >= 0) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      const [frames, connection] = [[...this.#read], await joinRoom(roomId)];
      let page;
      do {
        page = await api("GET", `${path}/log?views=false&after=${frames.at(-1)?.number ?? 0}&connection_id=${connection}`);
        if (page.game_id !== table.game_id) return false;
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
