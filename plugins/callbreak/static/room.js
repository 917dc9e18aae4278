// The parts of a room other than the board: the bar above it, the wait for a game, and the Founders bench.

import { button, confirm, countdown, h, notice, person, shareLink } from "/web/kit.js";
import { points } from "./points.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Lobby } from "./lobby.js" */

/** @typedef {Lobby & {room: Api.CallbreakRoomInfo}} InRoom */

const SIDES = ["near", "left", "far", "right"];

/**
 * @param {Lobby} lobby @param {"sitIn" | "sitOut" | "again" | "start"} message @param {string} kind
 * @param {string} [key]
 */
const sending = (lobby, message, kind, key = message) =>
  button(lobby.page.t(key), () => lobby.send({ t: message }), { class: kind, "data-key": message });
/** @param {InRoom} room */
const roomName = ({ room, page: { t } }) =>
  room.founders ? t("founders") : room.isPublic ? t("quick") : t("room", room);
/** @param {Api.CallbreakSeat} seat */
const personIn = ({ name, botControlled }) => person({ name, bot: botControlled });

/** @param {InRoom} lobby @param {string} kind */
function seatButton(lobby, kind) {
  const { founders, status, you, seats } = lobby.room;
  if (!founders || status === "playing") return null;
  if (you !== null) return sending(lobby, "sitOut", kind);
  return seats.some((seat) => !seat || seat.botControlled) && sending(lobby, "sitIn", `${kind} primary`);
}

/** @param {InRoom} lobby */
export function roomBar(lobby) {
  const {
    room,
    page: { t },
  } = lobby;
  const seated = room.you !== null;
  const finished = room.status === "finished";
  const hosting = seated && room.you === room.hostSeat;
  const leave = async () =>
    (room.status !== "playing" || !seated || (await confirm(t("leave.ask"), t("leave")))) && lobby.send({ t: "leave" });
  return [
    h(
      "div",
      { class: "table-heading" },
      h(
        "div",
        {},
        h("h1", {}, t("title")),
        h("small", {}, roomName(lobby), finished && seated && !hosting && ` · ${t("again.host")}`),
      ),
    ),
    h(
      "div",
      { class: "row" },
      finished && [hosting && sending(lobby, "again", "small primary"), seatButton(lobby, "small")],
      button(t("leave"), leave, { class: "small" }),
    ),
  ];
}

/**
 * For another room's link, opened by someone who has a seat here.
 * @param {InRoom} lobby
 */
export function otherRoomNotice(lobby) {
  const {
    room,
    invitation,
    page: { t },
  } = lobby;
  return notice(
    t("invited", { code: invitation }),
    h(
      "p",
      {},
      t(room.status === "playing" && room.you !== null ? "invited.playing" : "invited.seated", {
        room: roomName(lobby),
      }),
    ),
    button(t("invited.switch", { code: invitation }), () => lobby.acceptInvitation(), {
      class: "primary",
      "data-key": "switch",
    }),
    button(t("invited.stay"), () => lobby.declineInvitation(), { "data-key": "stay" }),
  );
}

/** @param {InRoom} room */
function bench({ room, page: { t } }) {
  return [
    h("h2", {}, t("bench")),
    room.bench?.length
      ? h(
          "ul",
          { class: "row bench" },
          room.bench.map((seat) => h("li", {}, personIn(seat))),
        )
      : h("p", { class: "muted" }, t("bench.empty")),
  ];
}

/** @param {InRoom} lobby */
export function waitingRoom(lobby) {
  const {
    room,
    startsAt,
    page: { t, link },
  } = lobby;
  const { you, seats, isPublic, founders } = room;
  /** @param {Api.CallbreakSeat | null} seat @param {number} index */
  const chair = (seat, index) => {
    const notes =
      seat &&
      [index === you && "you", index === room.hostSeat && !isPublic && "host", !seat.connected && "away"].filter(
        Boolean,
      );
    return h(
      "li",
      { class: [SIDES[(index - (you ?? 0) + SIDES.length) % SIDES.length], !seat && "free"] },
      seat ? [personIn(seat), h("small", {}, notes?.map((note) => t(`seat.${note}`)).join(" · "))] : t("seat.free"),
    );
  };
  const mayStart = room.status === "lobby" && you !== null && (isPublic || founders || you === room.hostSeat);
  return h(
    "div",
    { class: "waiting" },
    h("ul", { class: "felt chairs" }, seats.map(chair)),
    h(
      "section",
      { class: "card stack" },
      startsAt && h("p", { class: "soon" }, t("start.soon"), countdown({ until: startsAt })),
      !isPublic &&
        !founders && [
          h("h2", {}, t("code")),
          h("p", { class: "code" }, room.code),
          h("p", { class: "muted" }, t("room.share")),
          shareLink(link(room.code)),
        ],
      founders && [bench(lobby), seatButton(lobby, "")],
      mayStart
        ? sending(lobby, "start", "primary", seats.includes(null) ? "start.bots" : "start")
        : !founders && you !== room.hostSeat && h("p", {}, t("start.host")),
    ),
  );
}

/**
 * The bench is told of bids, tricks and totals, and of no card.
 * @param {InRoom} lobby
 */
export function benchView(lobby) {
  const {
    room,
    watch,
    page: { t },
  } = lobby;
  /** @param {Api.CallbreakProgress} watch @param {Api.CallbreakSeat | null} seat @param {number} index */
  const row = (watch, seat, index) =>
    h(
      "tr",
      { class: index === watch.turn && "now", "aria-current": index === watch.turn },
      h("th", { scope: "row" }, seat ? personIn(seat) : t("seat.free")),
      h("td", {}, watch.bids[index] === null ? "–" : `${watch.tricks[index]} / ${watch.bids[index]}`),
      h("td", {}, points(watch.totals[index])),
    );
  return h(
    "div",
    { class: "waiting" },
    h(
      "section",
      { class: "card stack sheet progress" },
      h("h2", {}, t("bench.watching")),
      watch &&
        h(
          "table",
          {},
          h("caption", {}, watch.phase === "gameOver" ? t("refusal.game_over") : t("bench.round", watch)),
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              ["bench.player", "sheet.tally", "sheet.total"].map((key) => h("th", { scope: "col" }, t(key))),
            ),
          ),
          h(
            "tbody",
            {},
            room.seats.map((seat, index) => row(watch, seat, index)),
          ),
        ),
    ),
    h("section", { class: "card stack" }, bench(lobby)),
  );
}
