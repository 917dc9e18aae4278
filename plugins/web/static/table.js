// One table: its lobby, its game, and what comes after.

import { loaded } from "./api.js";
import { h, redraw, redrawer } from "./dom.js";
import { Feed } from "./feed.js";
import { emit, on } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { playersOf } from "./players.js";
import { panels } from "./plugins.js";
import { inviteButton, requireRoom } from "./room_access.js";
import { errorNotice, go, showScreen } from "./router.js";
import { confirmLoss, giveUpSeat, isSlot, mayRejoin, tableName } from "./seating.js";
import { session } from "./session.js";
import { gameOf } from "./site.js";
import { tableHeading } from "./table_heading.js";
import { sceneOf } from "./table_scenes.js";
import { gameFeatures, termsLine } from "./terms.js";
import { button } from "./widgets.js";

/** @import { Scene, Setting, TablePlace } from "./table_scenes.js" */

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [roomId, slot], signal) {
  if (!isSlot(slot)) return redraw(root, errorNotice(t("missing.link")));
  const room = await requireRoom(root, roomId, signal);
  if (!room) return;
  const bar = h("div", { class: "table-bar" });
  const drawBar = redrawer(bar);
  const feed = new Feed(roomId, slot, draw, signal);
  /** @type {Scene & {key: string} | null} */
  let scene = null;
  /** @type {Partial<Record<TablePlace, HTMLElement[]>>} */
  const mounted = {};
  const context = {
    channelId: roomId,
    guildId: room.guild.id,
    slot,
    get table() {
      return feed.table;
    },
    get myTurn() {
      return scene?.myTurn ?? false;
    },
  };
  /** @type {Setting["panelsAt"]} */
  const panelsAt = (place) => (mounted[place] ??= panels(place, signal, context));
  /** @type {Setting} */
  const setting = { root, body: h("div"), feed, context, panelsAt };

  /** All that is shown follows from the feed, which has only what the server has said. */
  function draw() {
    if (signal.aborted) return;
    const { table, successor } = feed;
    const { key, make } = sceneOf(table);
    const isNew = key !== scene?.key;
    // A board takes the whole screen. After a long time offline the slot may hold another game, or none.
    if (scene?.hasBoard ? isNew : successor && !table?.game_view) return void showScreen();
    if (!scene || isNew) scene = Object.assign(make(setting), { key });
    // A move changes only the version, which is no reason to draw anything but the board again.
    const summary = table && { ...table.summary, version: 0 };
    drawBar([summary, table?.viewer_position, successor], () => [
      heading(roomId, feed),
      h("div", { class: "row" }, summary?.status === "ended" && panelsAt("result"), controls(feed)),
    ]);
    if (table && !mounted.table && panelsAt("table").length)
      root.append(h("aside", { class: "panels", "data-place": "table" }, mounted.table));
    emit("table", table);
    scene.draw({ table, summary, players: playersOf(summary?.players ?? []) });
  }

  root.classList.add("at-table");
  redraw(root, bar, setting.body);
  on("rooms", () => feed.table && draw(), signal);
  await feed.refresh();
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
    if (summary.labels?.no_rematch) return null;
    const mayJoin = position !== null && (!successor || (mayRejoin(successor, summary) && !session.seat));
    if (!mayJoin) return successor && button(t("table.next"), () => showScreen(), { class: "small primary" });
    const playAgain = async () => (await loaded(import("./rematch.js"))).playAgain(feed);
    return button(t(successor ? "table.join_again" : "table.again"), playAgain, {
      class: "small primary",
      "data-key": "again",
    });
  }
  const question = summary.sides ? "table.resign.side" : "table.resign.ask";
  const resign = async () =>
    (await confirmLoss(question, "table.resign", must(feed.table))) && feed.act({ type: "resign" });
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
