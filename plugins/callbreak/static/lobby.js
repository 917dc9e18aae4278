// Call Break's own lobby: what the socket has said, and which screen shows it.

import { button, h, must, now, redraw, toast } from "/web/kit.js";
import { Connection } from "./connection.js";
import { EntryScreen } from "./entry.js";
import { explain } from "./errors.js";
import { benchView, otherRoomNotice, roomBar, waitingRoom } from "./room.js";

/** @import { Api, Child, LobbyPage } from "/web/kit.js" */
/** @import { Action, View } from "./board.js" */
/** @import { Kept, News } from "./connection.js" */
/** @import { InRoom } from "./room.js" */

const CODE_LENGTH = 5;
/** @param {number | null} [ms] */
const deadline = (ms) => (ms == null ? null : now() + ms);

/** @param {Action} action @param {number} seq @returns {Api.ToCallbreakWs} */
function messageFor(action, seq) {
  if (action.type === "bid") return { t: "bid", bid: action.bid, seq };
  return action.type === "play" ? { t: "play", card: action.card, seq } : { t: "ready" };
}

/**
 * The events that a table would give for the turn that was just played for this seat.
 * @param {Omit<View, "deadline_at">} view @returns {Api.Event[]}
 */
function missedTurn({ seat, bids, trick, lastTrick }) {
  const position = must(seat) + 1;
  const play = [...trick, ...(lastTrick?.plays ?? [])].find((each) => each.seat === seat);
  const move = play ? { key: "play", values: { card: play.card } } : { key: "bid", values: { bid: bids[must(seat)] } };
  return [
    { key: "timeout", position },
    { ...move, position },
  ];
}

export class Lobby {
  /** @type {Api.CallbreakRoomInfo | null} */
  room = null;
  /** @type {number | null} */
  startsAt = null;
  /** @type {Api.CallbreakProgress | null} */
  watch = null;
  /** The code in the link that led here, until the player has entered a room or chosen to stay in their own. */
  invitation;
  /** @type {{seq: number, view: View, missed: number, events: Api.Event[]} | null} */
  #game = null;
  /** @type {{ending: AbortController, shown: ReturnType<LobbyPage["showStage"]>} | null} */
  #stage = null;
  /** @type {((taken: boolean) => void) | null} */
  #answer = null;
  #entering = false;
  #switching = false;

  /** @param {HTMLElement} root @param {LobbyPage<Kept>} page @param {Api.CallbreakLobbies} lobbies */
  constructor(root, page, { founders }) {
    this.invitation = page.path.slice(0, CODE_LENGTH).toUpperCase();
    this.page = page;
    this.root = root;
    this.connection = new Connection(page.store, (message) => this.#onMessage(message), page.signal);
    this.entry = new EntryScreen(page, { founders, code: this.invitation }, (name, message) =>
      this.#enter(name, message),
    );
    this.notice = h("div", { class: "connection-notice", role: "status" });
    this.bar = h("div", { class: "table-bar" });
    this.body = h("div");
    this.element = h("div", { class: "callbreak-lobby" }, this.notice, this.bar, this.body);
    redraw(root, this.element);
    // Someone with a token may have a seat, so the entry screen waits for the first `room`.
    if (page.store.get("token")) this.connection.open();
    else this.#draw();
  }

  /** @param {Api.ToCallbreakWs} message */
  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast(this.page.t("reconnecting"));
    return sent;
  }

  /** The server keeps the player where they are, unless the other room admits them. */
  acceptInvitation() {
    this.#switching = this.send({ t: "join", code: this.invitation, leave: true });
  }

  declineInvitation() {
    this.#switching = false;
    this.invitation = "";
    this.#takeRoom(this.room);
    this.#draw();
  }

  /** Whether the player sat down after this room's game had ended. Its result is then none of theirs. */
  get isLatecomer() {
    return must(this.room).lastGame?.you === null;
  }

  /**
   * Only a `hello` carries a name, so a new name takes a new socket.
   * @param {string} name @param {Api.ToCallbreakWs} message
   */
  #enter(name, message) {
    const { store } = this.page;
    this.#entering = true;
    if (this.connection.state === "open" && name === store.get("name")) return void this.send(message);
    store.set("name", name);
    this.connection.open(message);
  }

  /** @param {News} message @returns {void} */
  #onMessage(message) {
    switch (message.t) {
      case "connection":
        this.#settle(false);
        return this.#drawNotice();
      case "error":
        toast(explain(message.message, this.page.t));
        if (this.#switching) this.declineInvitation();
        return this.#settle(false);
      case "welcome":
        return this.entry.showOffer(null);
      case "pong":
        return this.entry.showOnline(message.online);
      case "rejoin":
        return this.entry.showOffer(message.offer && { code: message.offer.code, until: now() + message.offer.ms });
      case "room":
        this.#takeRoom(message.room);
        break;
      case "watch":
        this.watch = message.watch ?? (this.room?.status === "finished" ? this.watch : null);
        break;
      case "state": {
        const until = deadline(message.turnMsLeft ?? message.nextRoundMs);
        const { seq, missed = 0 } = message;
        this.#game = {
          seq,
          missed,
          events: this.#game && missed > this.#game.missed ? missedTurn(message.view) : [],
          view: {
            ...message.view,
            ready: message.ready,
            deadline_at: until === null ? null : new Date(until).toISOString(),
          },
        };
        this.#settle(true);
      }
    }
    this.#draw();
  }

  /** @param {Api.CallbreakRoomInfo | null} room */
  #takeRoom(room) {
    const { page, room: was } = this;
    const entered = room && room.code !== was?.code && (this.#entering || room.code === this.invitation);
    if (entered) [this.invitation, this.#switching] = ["", false];
    if (room) this.#entering = false;
    if (!this.invitation) this.entry.forgetInvitation();
    if (!this.invitation && (room || was)) page.setPath(room && !room.isPublic && !room.founders ? room.code : "");
    if (room?.status === "finished" && was?.code === room.code) this.#announceArrivals(room, was);
    if (room?.you !== this.room?.you || room?.code !== this.room?.code || room?.status === "lobby")
      this.#game = this.watch = null;
    this.room = room;
    this.startsAt = deadline(room?.autoStartMs);
  }

  /** @param {Api.CallbreakRoomInfo} info @param {Api.CallbreakRoomInfo} was */
  #announceArrivals({ seats }, was) {
    const arrival = seats.find((seat, index) => seat?.kind === "human" && was.seats[index]?.kind !== "human");
    if (arrival) toast(this.page.t("again.joined", arrival));
  }

  /** @param {Action} action @returns {boolean | Promise<boolean>} */
  #act(action) {
    if (this.#answer || !this.#game || !this.send(messageFor(action, this.#game.seq))) return false;
    return new Promise((resolve) => (this.#answer = resolve));
  }

  /** @param {boolean} taken */
  #settle(taken) {
    this.#answer?.(taken);
    this.#answer = null;
  }

  #drawNotice() {
    const {
      connection,
      page: { t },
    } = this;
    const replaced = connection.state === "replaced";
    this.bar.inert = this.body.inert = replaced;
    /** @type {Partial<Record<Connection["state"], Child>>} */
    const notices = {
      connecting: !this.body.firstChild && t("connecting"),
      lost: t("reconnecting"),
      replaced: [t("replaced"), button(t("replaced.do"), () => connection.open(), { class: "small" })],
    };
    redraw(this.notice, notices[connection.state]);
  }

  /** @returns {this is InRoom} */
  #isInRoom() {
    return this.room !== null;
  }

  #draw() {
    const { room, body, entry } = this;
    const inRoom = this.#isInRoom() && this;
    const invitedAway = Boolean(room && this.invitation);
    const atTable = Boolean(this.#game) && !invitedAway && !this.isLatecomer;
    this.root.classList.toggle("at-table", atTable);
    redraw(this.bar, inRoom && !invitedAway && roomBar(inRoom));
    if (atTable) return void this.#drawGame();
    this.#stage?.ending.abort();
    this.#stage = null;
    if (inRoom && invitedAway) redraw(body, otherRoomNotice(inRoom));
    else if (inRoom)
      redraw(
        body,
        inRoom.room.status === "lobby" || this.isLatecomer
          ? waitingRoom(inRoom)
          : inRoom.room.you === null && benchView(inRoom),
      );
    else if (body.firstChild !== entry.element) redraw(body, entry.element);
  }

  async #drawGame() {
    const [{ page }, room, game] = [this, must(this.room), must(this.#game)];
    const { view, missed, events } = game;
    const seats = room.lastGame?.seats ?? room.seats;
    if (!this.#stage) {
      const [parent, ending] = [h("div"), new AbortController()];
      redraw(this.body, parent);
      this.#stage = {
        ending,
        shown: page.showStage(parent, {
          act: (/** @type {Action} */ action) => this.#act(action),
          signal: ending.signal,
        }),
      };
    }
    const players = seats.map((seat, index) => [
      index + 1,
      seat
        ? {
            name: seat.name,
            bot: seat.botControlled,
            connected: seat.connected,
            timeouts: index === room.you ? missed : 0,
          }
        : { name: page.t("someone") },
    ]);
    /** @type {Api.Result | null} */
    const result = view.winners && { kind: "win", reason: "score", winners: view.winners.map((seat) => seat + 1) };
    (await this.#stage.shown)({
      view,
      position: (room.you ?? 0) + 1,
      players: Object.fromEntries(players),
      result,
      events,
    });
    this.element.dataset.version = String(this.#game?.seq);
  }
}

/** @param {HTMLElement} root @param {LobbyPage<Kept>} page */
export async function mount(root, page) {
  const response = await fetch("/callbreak/lobbies").catch(() => null);
  // If the server cannot say, the form is shown: it refuses in words where there is no such lobby.
  /** @type {Api.CallbreakLobbies} */
  const lobbies = response?.ok ? await response.json() : { founders: true };
  if (!page.signal.aborted) new Lobby(root, page, lobbies);
}
