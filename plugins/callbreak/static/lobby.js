// Call Break's own lobby: what the socket has said, and which screen shows it.

import { button, h, now, redraw, toast } from "/web/kit.js";
import { explain } from "./errors.js";
import { EntryScreen } from "./entry.js";
import { Connection } from "./connection.js";
import { benchView, roomBar, waitingRoom } from "./room.js";

const deadline = (ms) => (ms == null ? null : now() + ms);

class Lobby {
  room = null;
  startsAt = null;
  watch = null;
  #game = null;
  #stage = null;
  #answer = null;

  constructor(root, page) {
    this.page = page;
    this.root = root;
    this.connection = new Connection(page.store, (message) => this.#onMessage(message), page.signal);
    this.entry = new EntryScreen(page, (name, message) => this.#enter(name, message));
    this.notice = h("div", { class: "connection-notice", role: "status" });
    this.bar = h("div", { class: "table-bar" });
    this.body = h("div");
    this.element = h("div", { class: "callbreak-lobby" }, this.notice, this.bar, this.body);
    redraw(root, this.element);
    // Someone with a token may have a seat, so the entry screen waits for the first `room`.
    if (page.store.get("token")) this.connection.open();
    else this.#draw();
  }

  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast(this.page.t("reconnecting"));
    return sent;
  }

  /** Only a `hello` carries a name, so a new name takes a new socket. */
  #enter(name, message) {
    const { store } = this.page;
    if (this.connection.state === "open" && name === store.get("name")) return void this.send(message);
    store.set("name", name);
    this.connection.open(message);
  }

  #onMessage(message) {
    switch (message.t) {
      case "connection":
        this.#settle(false);
        return this.#drawNotice();
      case "error":
        toast(explain(message.message));
        return this.#settle(false);
      case "welcome":
        return this.entry.showOffer(null);
      case "pong":
        return this.entry.showOnline(message.online);
      case "rejoin":
        return this.entry.showOffer(message.offer && { code: message.offer.code, until: deadline(message.offer.ms) });
      case "room":
        this.#takeRoom(message.room);
        break;
      case "watch":
        this.watch = message.watch ?? (this.room?.status === "finished" ? this.watch : null);
        break;
      case "state": {
        const until = deadline(message.turnMsLeft ?? message.nextRoundMs);
        this.#game = { seq: message.seq, view: { ...message.view, ready: message.ready, deadline_at: until && new Date(until).toISOString() } };
        this.#settle(true);
      }
    }
    this.#draw();
  }

  #takeRoom(room) {
    if (room || this.room) this.page.setPath(room && !room.isPublic && !room.founders ? room.code : "");
    if (room) this.entry.forgetInvitation();
    if (room?.you !== this.room?.you || room?.code !== this.room?.code || room?.status === "lobby") this.#game = this.watch = null;
    this.room = room;
    this.startsAt = deadline(room?.autoStartMs);
  }

  #act({ type, ...fields }) {
    if (this.#answer || !this.send({ t: type, ...fields, ...(type !== "ready" && { seq: this.#game.seq }) })) return false;
    return new Promise((resolve) => (this.#answer = resolve));
  }

  #settle(taken) {
    this.#answer?.(taken);
    this.#answer = null;
  }

  #drawNotice() {
    const { connection, page: { t } } = this;
    const replaced = connection.state === "replaced";
    this.bar.inert = this.body.inert = replaced;
    redraw(this.notice, {
      connecting: !this.body.firstChild && t("connecting"),
      lost: t("reconnecting"),
      replaced: [t("replaced"), button(t("replaced.do"), () => connection.open(), { class: "small" })],
    }[connection.state]);
  }

  #draw() {
    const { room, body, entry } = this;
    this.root.classList.toggle("at-table", Boolean(this.#game));
    redraw(this.bar, room && roomBar(this));
    if (this.#game) return void this.#drawGame();
    this.#stage?.ending.abort();
    this.#stage = null;
    if (room) redraw(body, room.status === "lobby" ? waitingRoom(this) : room.you === null && benchView(this));
    else if (body.firstChild !== entry.element) redraw(body, entry.element);
  }

  async #drawGame() {
    const { room: { seats, you }, page } = this;
    const { view } = this.#game;
    if (!this.#stage) {
      const [parent, ending] = [h("div"), new AbortController()];
      redraw(this.body, parent);
      this.#stage = { ending, shown: page.showStage(parent, { act: (action) => this.#act(action), signal: ending.signal }) };
    }
    const player = (seat, index) => [index + 1, seat && { name: seat.name, bot: seat.botControlled, connected: seat.connected }];
    const result = view.winners && { kind: "win", reason: "score", winners: view.winners.map((seat) => seat + 1) };
    (await this.#stage.shown)({ view, position: you + 1, players: Object.fromEntries(seats.map(player)), result });
    this.element.dataset.version = this.#game?.seq;
  }
}

export function mount(root, page) {
  new Lobby(root, page);
}
