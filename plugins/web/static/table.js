// One table: its lobby, its game, and what comes after.

import { loaded } from "./api.js";
import { h, redraw, redrawer } from "./dom.js";
import { Feed } from "./feed.js";
import { emit, on } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { askGame } from "./opening.js";
import { playersOf } from "./players.js";
import { panels, personName } from "./plugins.js";
import { inviteButton, requireRoom } from "./room_access.js";
import { errorNotice, go, showScreen } from "./router.js";
import { giveUpSeat, isLeaving, isSlot, mayRejoin, peopleOf, seatStore, tableName } from "./seating.js";
import { knownUser, nameOf, session } from "./session.js";
import { gameOf } from "./site.js";
import { showStage } from "./stage.js";
import { toolButton } from "./stage_tools.js";
import { tableHeading } from "./table_heading.js";
import { explainTable } from "./table_notices.js";
import { gameFeatures, termsLine } from "./terms.js";
import { cause, verdict } from "./verdicts.js";
import { button, confirm, notice, toast } from "./widgets.js";

/** @import { AnyView, Api, Child, Players, StageOptions } from "/web/kit.js" */
/** @import { Records } from "./stage_tools.js" */
/** @import { LiveParts } from "./stage.js" */
/** @import { TableHistory } from "./table_history.js" */

/** @typedef {"table" | "waiting" | "result"} TablePlace */

const HALF_ICON = "M4 5l2-2v8M18 4 6 20M14 15c1-3 6-2 5 1-1 2-3 3-5 5h6";

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [roomId, slot], signal) {
  if (!isSlot(slot)) return redraw(root, errorNotice(t("missing.link")));
  const room = await requireRoom(root, roomId, signal);
  if (!room) return;
  const bar = h("div", { class: "table-bar" });
  const body = h("div");
  const [drawBar, drawBody] = [redrawer(bar), redrawer(body)];
  const feed = new Feed(roomId, slot, draw, signal);
  const offerDraw = toolButton(t("draw.offer"), HALF_ICON, () => askToOfferDraw(feed));
  /** @type {ReturnType<typeof showStage> | null} */
  let stage = null;
  /** @type {{state: string, position: number | null, id: string | null} | null} */
  let shown = null;
  /** @type {{terms: string, draw: (panels: Child) => Child} | null} */
  let lobby = null;
  /** @type {Promise<TableHistory> | null} */
  let history = null;
  let wasWaiting = false;
  let myTurn = false;
  const context = {
    channelId: roomId,
    guildId: room.guild.id,
    slot,
    get table() {
      return feed.table;
    },
    get myTurn() {
      return myTurn;
    },
  };
  /** @type {Partial<Record<TablePlace, HTMLElement[]>>} */
  const mounted = {};
  /**
   * Each place's panels are mounted when it is first shown, and kept through redraws.
   * @param {TablePlace} place
   */
  const panelsAt = (place) => (mounted[place] ??= panels(place, signal, context));
  /** @type {Records & LiveParts} */
  const live = {
    buttons: [offerDraw],
    explain: explainTable(feed),
    summary: () => must(feed.table).summary,
    history: {
      async frames() {
        history ??= loaded(import("./table_history.js")).then(({ TableHistory }) => new TableHistory(feed));
        return (await history).frames();
      },
    },
    plateParts: {
      name: (player) => personName(player, roomId),
      panels(position) {
        const own = Object.create(null, Object.getOwnPropertyDescriptors(context));
        return panels("plate", signal, Object.assign(own, { position }));
      },
    },
  };

  function draw() {
    if (signal.aborted) return;
    const { table, successor } = feed;
    const players = playersOf(table?.summary.players ?? []);
    // A move changes only the version, which is no reason to draw anything but the board again.
    const summary = table && { ...table.summary, version: 0 };
    // After a long time offline the slot may hold another game, which needs a new board.
    if (stage && (!table?.game_view || shown?.id !== table.game_id || shown.position !== table.viewer_position))
      return void showScreen();
    if (successor && !stage && !table?.game_view) return void showScreen();
    const ended = summary?.status === "ended";
    drawBar([summary, table?.viewer_position, successor], () => [
      heading(roomId, feed),
      h("div", { class: "row" }, ended && panelsAt("result"), controls(feed)),
    ]);
    if (table && !mounted.table && panelsAt("table").length)
      root.append(h("aside", { class: "panels", "data-place": "table" }, mounted.table));
    emit("table", table);
    if (table?.game_view) return void drawGame(table, table.game_view, players);
    if (summary?.status === "lobby") return void drawLobby(summary, players);
    drawBody([summary, players], () =>
      summary?.status === "playing" ? notice(t("status.held"), h("p", {}, t("held.why"))) : emptyTable(feed, players),
    );
  }

  /** @param {Api.Summary} summary @param {Players} players */
  async function drawLobby(summary, players) {
    const table = must(feed.table);
    if (wasWaiting && table.viewer_position === null && !isLeaving()) toast(t("table.unseated"));
    wasWaiting = table.viewer_position !== null;
    const { makeLobby } = await loaded(import("./table_lobby.js"));
    if (feed.table !== table) return;
    const terms = JSON.stringify([summary.game, summary.speed, summary.options]);
    if (lobby?.terms !== terms) lobby = { terms, draw: makeLobby(feed) };
    const names = peopleOf(summary).map(({ user_id }) => nameOf(knownUser(user_id)));
    drawBody([summary, players, names], () => must(lobby).draw(panelsAt("waiting")));
  }

  /** @param {Api.TableView} given @param {AnyView} view @param {Players} players */
  async function drawGame({ game_id: id, viewer_position: position, summary, events }, view, players) {
    const state = JSON.stringify([summary.version, players]);
    if (shown?.state === state) return;
    shown = { state, position, id };
    /** @type {StageOptions} */
    const playing =
      position === null
        ? {}
        : { act: (action) => feed.act(action), actions: () => feed.actions(), store: seatStore(id) };
    // A bot declines every draw.
    offerDraw.hidden =
      !summary.draw_offers || position === null || Boolean(summary.result) || summary.players.some(({ bot }) => bot);
    stage ??= showStage(body, gameOf(summary.game), { ...playing, signal }, live);
    const { result, sides, paused } = summary;
    const drawn = (await stage)({ view, position, players, events, result, sides, paused });
    root.dataset.version = String(summary.version);
    if (!drawn || drawn.myTurn === myTurn) return;
    myTurn = drawn.myTurn;
    emit("table", feed.table);
  }

  root.classList.add("at-table");
  redraw(root, bar, body);
  on("rooms", () => feed.table && draw(), signal);
  await feed.refresh();
}

/** @param {Feed} feed */
async function askToOfferDraw(feed) {
  if (await confirm(t("draw.offer.ask"), t("draw.offer")))
    await feed.act({ type: "offer_draw" }, { wrong_phase: t("draw.too_soon") });
}

/** @param {string} roomId @param {Feed} feed */
function heading(roomId, { table, slot }) {
  const summary = table?.summary;
  const facts = [
    table && table.viewer_position === null && t("table.watching"),
    summary && termsLine(summary),
    summary && summary.spectator_count > 0 && t("table.watchers", { count: summary.spectator_count }),
  ];
  const back = { href: `#/room/${roomId}`, label: t("table.back") };
  return tableHeading(back, summary ? gameOf(summary.game).t("title") : tableName(slot), facts);
}

/** @param {Feed} feed */
function controls(feed) {
  if (!feed.table) return null;
  const {
    roomId,
    slot,
    successor,
    table: { summary, viewer_position: position },
  } = feed;
  const small = { class: "small" };
  if (summary.status === "ended") {
    const mayJoin = position !== null && (!successor || (mayRejoin(successor, summary) && !session.seat));
    if (!mayJoin) return successor && button(t("table.next"), () => showScreen(), { class: "small primary" });
    const playAgain = async () => (await loaded(import("./rematch.js"))).playAgain(feed);
    return button(t(successor ? "table.join_again" : "table.again"), playAgain, {
      class: "small primary",
      "data-key": "again",
    });
  }
  const resign = async () =>
    (await confirm(t(summary.sides ? "table.resign.side" : "table.resign.ask"), t("table.resign"))) &&
    feed.act({ type: "resign" });
  const leave = async () => (await giveUpSeat()) && go(`#/room/${roomId}`);
  const running = summary.status === "playing" && !summary.held;
  const me = summary.players.find((player) => player.position === position);
  // Where a bot can take a leaver's place, one player who has to go should not end the game for the others.
  const othersPlayOn =
    summary.casual && summary.players.length > 2 && summary.players.filter(({ bot }) => !bot).length > 1;
  const resigns = running && gameFeatures(summary.game)?.resignable && !me?.out && !othersPlayOn;
  return [
    running && inviteButton(roomId, slot, { class: "small invite-button" }),
    me && (resigns ? button(t("table.resign"), resign, small) : button(t("table.leave"), leave, small)),
  ];
}

/** @param {Feed} feed @param {Players} players */
function emptyTable({ roomId, slot, table }, players) {
  const open = button(t("table.open"), () => askGame([roomId, slot]), { class: "primary" });
  if (!table) return notice(t("table.empty"), open);
  const state = { result: must(table.summary.result), position: table.viewer_position, players };
  const words = gameOf(table.summary.game).t;
  return notice(verdict(state, words), h("p", {}, cause(state, words)), open);
}
