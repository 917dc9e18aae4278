// What fills a table's screen: its lobby, its game, or a notice. A scene lasts for as long as its key.

import { loaded } from "./api.js";
import { h, redrawer } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { askGame } from "./opening.js";
import { panels, personName } from "./plugins.js";
import { isLeaving, peopleOf, seatStore } from "./seating.js";
import { knownUser, nameOf } from "./session.js";
import { gameOf } from "./site.js";
import { showStage } from "./stage.js";
import { toolButton } from "./stage_tools.js";
import { explainTable } from "./table_notices.js";
import { cause, verdict } from "./verdicts.js";
import { button, notice, toast } from "./widgets.js";

/** @import { Api, Places, Players, StageOptions } from "/web/kit.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Records } from "./stage_tools.js" */
/** @import { LiveParts } from "./stage.js" */
/** @import { TableHistory } from "./table_history.js" */

/** @typedef {"table" | "waiting" | "result"} TablePlace */

/**
 * `panelsAt` mounts a place's panels when it is first shown, and keeps them through redraws.
 * @typedef {object} Setting
 * @property {HTMLElement} root
 * @property {HTMLElement} body
 * @property {Feed} feed
 * @property {Places["table"]} context
 * @property {(place: TablePlace) => HTMLElement[]} panelsAt
 */

/**
 * `summary` is the table's without its version.
 * @typedef {{table: Api.TableView | null, summary: Api.Summary | null, players: Players}} TableState
 */

/** @typedef {{draw: (state: TableState) => unknown, hasBoard?: boolean, myTurn?: boolean}} Scene */

const BACK_ICON = "M9 4 4 9l5 5M4 9h10a5 5 0 0 1 0 11h-3";
const HALF_ICON = "M4 5l2-2v8M18 4 6 20M14 15c1-3 6-2 5 1-1 2-3 3-5 5h6";

/** @param {Api.TableView | null} table @returns {{key: string, make: (setting: Setting) => Scene}} */
export function sceneOf(table) {
  if (table?.game_view) return { key: `game ${table.game_id} ${table.viewer_position}`, make: gameScene };
  if (table?.summary.status !== "lobby") return { key: "notice", make: noticeScene };
  const { game, speed, options } = table.summary;
  return { key: JSON.stringify([game, speed, options]), make: lobbyScene };
}

/** @param {Setting} setting @returns {Scene} */
function lobbyScene({ body, feed, panelsAt }) {
  const [drawBody, noteSeat] = [redrawer(body), seatWatcher()];
  /** @type {ReturnType<typeof import("./table_lobby.js").makeLobby> | undefined} */
  let lobby;
  return {
    async draw({ table, summary, players }) {
      noteSeat(must(table).viewer_position !== null);
      const { makeLobby } = await loaded(import("./table_lobby.js"));
      if (feed.table !== table) return;
      lobby ??= makeLobby(feed);
      const names = peopleOf(must(summary)).map(({ user_id }) => nameOf(knownUser(user_id)));
      drawBody([summary, players, names], () => must(lobby)(panelsAt("waiting")));
    },
  };
}

/** Returns `note(seated)`, which tells the user of a seat that they lose without having asked. */
function seatWatcher() {
  let wasSeated = false;
  return (/** @type {boolean} */ seated) => {
    if (wasSeated && !seated && !isLeaving()) toast(t("table.unseated"));
    wasSeated = seated;
  };
}

/** @param {Setting} setting @returns {Scene} */
function gameScene({ root, body, feed, context }) {
  const { game_id: id, viewer_position: position, summary: first } = must(feed.table);
  /** @param {import("./offers.js").Offer} offer @param {string} icon */
  const offering = (offer, icon) =>
    toolButton(t(`${offer}.offer`), icon, async () => (await loaded(import("./offers.js"))).makeOffer(feed, offer));
  const [offerDraw, askTakeback] = [offering("draw", HALF_ICON), offering("takeback", BACK_ICON)];
  /** @type {StageOptions} */
  const playing =
    position === null ? {} : { act: (action) => feed.act(action), actions: () => feed.actions(), store: seatStore(id) };
  const live = { ...liveParts(feed, context), buttons: [askTakeback, offerDraw] };
  const stage = showStage(body, gameOf(first.game), { ...playing, signal: feed.signal }, live);
  let drawnFor = "";
  return {
    hasBoard: true,
    async draw({ table, players }) {
      const { summary, game_view: view, events } = must(table);
      const { version, result, sides, paused } = summary;
      const state = JSON.stringify([version, players]);
      if (drawnFor === state) return;
      drawnFor = state;
      const looksOn = position === null || Boolean(result);
      askTakeback.hidden = looksOn || !summary.takebacks;
      // A bot declines every draw.
      offerDraw.hidden = looksOn || !summary.draw_offers || summary.players.some(({ bot }) => bot);
      const drawn = (await stage)({ view: must(view), position, players, events, result, sides, paused });
      root.dataset.version = String(version);
      if (!drawn || drawn.myTurn === context.myTurn) return;
      this.myTurn = drawn.myTurn;
      emit("table", feed.table);
    },
  };
}

/** @param {Feed} feed @param {Places["table"]} context @returns {Records & Omit<LiveParts, "buttons">} */
function liveParts(feed, context) {
  /** @type {Promise<TableHistory> | undefined} */
  let history;
  return {
    explain: explainTable(feed),
    summary: () => must(feed.table).summary,
    history: {
      async frames() {
        history ??= loaded(import("./table_history.js")).then(({ TableHistory }) => new TableHistory(feed));
        return (await history).frames();
      },
    },
    plateParts: {
      name: (player) => personName(player, feed.roomId),
      panels(position) {
        const own = Object.create(null, Object.getOwnPropertyDescriptors(context));
        return panels("plate", feed.signal, Object.assign(own, { position }));
      },
    },
  };
}

/** @param {Setting} setting @returns {Scene} */
function noticeScene({ body, feed }) {
  const drawBody = redrawer(body);
  return {
    draw: ({ summary, players }) =>
      drawBody([summary, players], () =>
        summary?.status === "playing" ? notice(t("status.held"), h("p", {}, t("held.why"))) : emptyTable(feed, players),
      ),
  };
}

/** @param {Feed} feed @param {Players} players */
function emptyTable({ roomId, slot, table }, players) {
  const open = button(t("table.open"), () => askGame([roomId, slot]), { class: "primary" });
  if (!table) return notice(t("table.empty"), open);
  const state = { result: must(table.summary.result), position: table.viewer_position, players };
  const words = gameOf(table.summary.game).t;
  return notice(verdict(state, words), h("p", {}, cause(state, words)), open);
}
