// Keeps one table up to date, by dispatches. Only a spectator whom the table has no room to subscribe polls.

import { api, isRefusal, offline, Refusal } from "./api.js";
import { next, on, send } from "./gateway.js";
import { must } from "./must.js";
import { isOpen, listTables, peopleOf, tablePath } from "./seating.js";
import { loadPlayers, session } from "./session.js";
import { gameOf } from "./site.js";
import { joinRoom } from "./voice.js";
import { report, toast } from "./widgets.js";

/** @import { AnyAction, Api } from "/web/kit.js" */

const POLL_MS = 2_000;
const RETRY_MS = 15_000;
const WATCH_AGAIN_MS = 30_000;

let nonces = 0;

/** `table` is the view, or null for an empty slot. An ended one stays, and `successor` is the next summary. */
export class Feed {
  /** @type {Api.TableView | null} */
  table = null;
  /** @type {Api.Summary | null} */
  successor = null;
  #acting = false;
  #summaries = 0;
  #askedToWatchAt = -Infinity;
  /** @type {number | undefined} */
  #timer;

  /** @param {string} roomId @param {string} slot @param {() => void} onChange @param {AbortSignal} signal */
  constructor(roomId, slot, onChange, signal) {
    this.roomId = roomId;
    this.slot = slot;
    this.onChange = onChange;
    this.signal = signal;
    this.path = tablePath(roomId, slot);
    on(
      "TABLE_GAME_UPDATE",
      (update) => update.channel_id === roomId && update.slot === slot && this.#accept(update.view),
      signal,
    );
    on(
      "TABLE_GAME_SUMMARY",
      (news) => news.channel_id === roomId && news.slot === slot && this.#follow(news.summary),
      signal,
    );
    on("online", () => this.#poll(true), signal);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      // The server ends the subscription by itself when the user leaves the room or watches another table.
      if (this.table?.spectating && session.online && location.hash === `#/room/${roomId}`)
        api("DELETE", `${this.path}/spectators/@me`).catch(() => {});
    });
  }

  get #subscribed() {
    return (
      this.table !== null &&
      isOpen(this.table.summary) &&
      (this.table.spectating || this.table.viewer_position !== null)
    );
  }

  get #mustPoll() {
    return isOpen(this.table?.summary) && !this.#subscribed;
  }

  /** With `reconnected`, all is read again: the subscription may be gone, and the table may be a new one. */
  async refresh(reconnected = false) {
    const [before, heard] = [this.table, this.#summaries];
    const summary = (await listTables(this.roomId)).find(({ slot }) => slot === this.slot);
    if (this.signal.aborted) return;
    if (this.table && !isOpen(this.table.summary)) {
      this.successor = summary && isOpen(summary) ? summary : null;
    } else if (!summary) {
      if (this.table === before) this.table = null;
    } else if (reconnected || summary.version !== this.table?.summary.version) {
      const view = await api("GET", `${this.path}?connection_id=${await joinRoom(this.roomId)}`);
      if (reconnected) this.#askedToWatchAt = -Infinity;
      this.#accept(view, this.table === before);
    } else {
      must(this.table).summary.spectator_count = summary.spectator_count;
    }
    this.onChange();
    if (this.#mustPoll) await this.#watch();
    // A summary that came meanwhile may be newer than what was read.
    if (heard !== this.#summaries) this.#pollIn(0);
    else if (this.#mustPoll) this.#pollIn(POLL_MS);
  }

  /** @param {Api.Summary | null} summary */
  #follow(summary) {
    this.#summaries++;
    if (this.table && !isOpen(this.table.summary)) {
      this.successor = summary && isOpen(summary) ? summary : null;
      this.onChange();
    } else if (!this.#subscribed || !summary) {
      this.#pollIn(0);
    }
  }

  /**
   * Resolves to whether the server took the action. A refusal has been shown by then, in `ownWords[reason]` if given.
   * @param {AnyAction} action @param {Record<string, string>} [ownWords]
   */
  async act(action, ownWords = {}) {
    // Otherwise a second tap would be played on the position that the first one makes.
    if (this.#acting) return false;
    const { game, version } = must(this.table).summary;
    const nonce = ++nonces;
    this.#acting = true;
    if (session.online)
      send(40, {
        channel_id: this.roomId,
        slot: this.slot,
        version,
        action: /** @type {Api.GameAction} */ (action),
        nonce,
      });
    const answers = /** @type {const} */ (["TABLE_GAME_UPDATE", "TABLE_GAME_ERROR", "offline"]);
    const [name, answer] = session.online
      ? await next(answers, (data) => !data || data.nonce === nonce)
      : /** @type {const} */ (["offline", null]);
    this.#acting = false;
    if (name === "TABLE_GAME_UPDATE") return true;
    toast(ownWords[answer?.reason ?? ""] ?? (answer ? new Refusal(answer) : offline()).explain(gameOf(game).t));
    if (answer?.status === 409) this.#poll();
    return false;
  }

  async actions() {
    const own = this.table?.viewer_position;
    if (this.table?.summary.players.some(({ position, removed }) => removed && position === own)) return [];
    try {
      return (await api("GET", `${this.path}/actions`)).actions;
    } catch (error) {
      report(error);
      return [];
    }
  }

  async #watch() {
    if (this.signal.aborted || performance.now() < this.#askedToWatchAt + WATCH_AGAIN_MS) return;
    this.#askedToWatchAt = performance.now();
    try {
      this.#accept(
        (await api("PUT", `${this.path}/spectators/@me`, { connection_id: await joinRoom(this.roomId) })).view,
      );
    } catch (error) {
      // Until the next try, polling keeps the game up to date. A conflict means that the user has sat down meanwhile.
      if (!isRefusal(error, "RATE_LIMITED", "TABLE_GAME_CONFLICT")) throw error;
    }
  }

  /** @param {Api.TableView} view @param {boolean} [ignoreVersion] */
  #accept(view, ignoreVersion = false) {
    const known = this.table?.summary;
    if (known && !ignoreVersion && (!isOpen(known) || view.summary.version < known.version)) return;
    this.table = view;
    loadPlayers(peopleOf(view.summary));
    if (this.#mustPoll) this.#pollIn(POLL_MS);
    this.onChange();
  }

  /** @param {number} milliseconds */
  #pollIn(milliseconds) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.#poll(), milliseconds);
  }

  /** @param {boolean} [reconnected] */
  async #poll(reconnected) {
    if (!session.online || this.table?.summary.result?.reason === "disabled") return;
    try {
      await this.refresh(reconnected);
    } catch (error) {
      if (this.signal.aborted) return;
      report(error, isRefusal(error, "OFFLINE") ? () => {} : toast);
      if (!isRefusal(error, "FEATURE_TEMPORARILY_DISABLED"))
        this.#pollIn(isRefusal(error, "OFFLINE") ? POLL_MS : RETRY_MS);
    }
  }
}
