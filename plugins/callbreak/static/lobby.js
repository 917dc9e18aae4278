// Call Break's own lobby: what the socket has said, and which screen shows it.

import { button, h, now, redraw, toast } from "/web/kit.js";
import { explain } from "./errors.js";
import { EntryScreen } from "./entry.js";
import { Connection } from "./connection.js";
import { benchView, otherRoomNotice, roomBar, waitingRoom } from "./room.js";

const CODE_LENGTH = 5;
const deadline = (ms) => (ms == null ? null : now() + ms);

class Lobby {
  room = null;
  startsAt = null;
  watch = null;
  /** The code in the link that led here, until the player has entered a room or chosen to stay in their own. */
  invitation;
  #game = null;
  #stage = null;
  #answer = null;
  #entering = false;

  constructor(root, page, { founders }) {
    this.invitation = page.path.slice(0, CODE_LENGTH).toUpperCase();
    this.page = page;
    this.root = root;
    this.connection = new Connection(page.store, (message) => this.#onMessage(message), page.signal);
    this.entry = new EntryScreen(page, { founders, code: this.invitation }, (name, message) => this.#enter(name, message));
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

  /** The server lets nobody into a second room, so the first is left, unless its game is over. */
  acceptInvitation() {
    if (this.room.status === "finished" || this.send({ t: "leave" })) this.send({ t: "join", code: this.invitation });
  }

  declineInvitation() {
    this.invitation = "";
    this.#takeRoom(this.room);
    this.#draw();
  }

  /** Whether the player sat down after this room's game had ended. Its result is then none of theirs. */
  get isLatecomer() {
    return this.room.status === "finished" && this.page.store.get("late") === this.room.code;
  }

  /** Only a `hello` carries a name, so a new name takes a new socket. */
  #enter(name, message) {
    const { store } = this.page;
    this.#entering = true;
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
    const { page, room: was } = this;
    const entered = room && room.code !== was?.code && (this.#entering || room.code === this.invitation);
    if (entered) this.invitation = "";
    if (entered && (this.#entering || was)) page.store.set("late", room.status === "finished" && !room.founders ? room.code : null);
    else if (room?.status === "playing") page.store.set("late", null);
    if (room) this.#entering = false;
    if (!this.invitation) this.entry.forgetInvitation();
    if (!this.invitation && (room || was)) page.setPath(room && !room.isPublic && !room.founders ? room.code : "");
    if (room?.status === "finished" && was?.code === room.code) this.#announceArrivals(room, was);
    if (room?.you !== this.room?.you || room?.code !== this.room?.code || room?.status === "lobby") this.#game = this.watch = null;
    this.room = room;
    this.startsAt = deadline(room?.autoStartMs);
  }

  #announceArrivals({ seats }, was) {
    const arrival = seats.find((seat, index) => seat?.kind === "human" && was.seats[index]?.kind !== "human");
    if (arrival) toast(this.page.t("again.joined", arrival));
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
    const invitedAway = Boolean(room && this.invitation);
    const atTable = Boolean(this.#game) && !invitedAway && !this.isLatecomer;
    this.root.classList.toggle("at-table", atTable);
    redraw(this.bar, room && !invitedAway && roomBar(this));
    if (atTable) return void this.#drawGame();
    this.#stage?.ending.abort();
    this.#stage = null;
    if (invitedAway) redraw(body, otherRoomNotice(this));
    else if (room) redraw(body, room.status === "lobby" || this.isLatecomer ? waitingRoom(this) : room.you === null && benchView(this));
    else if (body.firstChild !== entry.element) redraw(body, entry.element);
  }

  async #drawGame() {
    const { room: { you }, page } = this;
    const { view } = this.#game;
    // A result keeps the names of those who played, whoever takes their seats afterwards.
    const seats = view.winners ? (this.#game.seats ??= this.room.seats) : this.room.seats;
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

export async function mount(root, page) {
  const response = await fetch("/callbreak/lobbies").catch(() => null);
  // If the server cannot say, the form is shown: it refuses in words where there is no such lobby.
  const lobbies = response?.ok ? await response.json() : { founders: true };
  if (!page.signal.aborted) new Lobby(root, page, lobbies);
}
