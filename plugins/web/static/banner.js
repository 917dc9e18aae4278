// The standing lines under the top bar: those of plugins, and the page's own, which shows the most urgent of no
// connection, a seat elsewhere, and a reminder to a guest.

import { currentToken } from "./api.js";
import { hasWayIn } from "./auth.js";
import { h, redraw, redrawer } from "./dom.js";
import { on, onEach } from "./gateway.js";
import { language, t } from "./language.js";
import { must } from "./must.js";
import { panels } from "./plugins.js";
import { currentPath } from "./router.js";
import { tableHash } from "./seating.js";
import { session } from "./session.js";
import { persistentStore } from "./storage.js";
import { button, link, quietly } from "./widgets.js";

/** @import { Falsy, Store } from "/web/kit.js" */

const GAMES_BEFORE_REMINDER = 3;
const GAMES_BETWEEN_REMINDERS = 10;

export const seatHash = () => session.seat && tableHash(session.seat.channel_id, session.seat.slot);

const drawStanding = redrawer(must(document.getElementById("standing")));
let standingLife = new AbortController();

function mountStanding() {
  standingLife.abort();
  standingLife = new AbortController();
  return panels("notice", standingLife.signal);
}

export function drawBanner() {
  drawStanding([language, session.user?.id], mountStanding);
  redraw(must(document.getElementById("banner")), connectionLine() || (session.seat ? seatLine() : guestReminder()));
}

function connectionLine() {
  if (!currentToken() || session.online) return null;
  if (session.refusal) return h("bdi", {}, session.refusal.explain());
  return t(session.problem && session.problem !== "OFFLINE" ? `error.${session.problem}` : "reconnecting");
}

const seatLine = () =>
  location.hash !== seatHash() && [t("seat.waiting"), link(t("seat.return"), must(seatHash()), "small")];

/** @typedef {Store<{games: number, remindAt: number, last: string}>} GuestStore */

/** @returns {GuestStore | Falsy} */
const guestStore = () => session.user && !session.user.email && persistentStore(`guest.${session.user.id}`);

/** The account that the server has last said to have no way in. @type {string | undefined} */
let exposed;

/** @param {GuestStore} store @param {string} id */
async function checkExposure(store, id) {
  if (await hasWayIn()) store.set("games", 0);
  else exposed = id;
  drawBanner();
}

/** Only this browser holds a guest's token, so the account goes with its data, or with the device. */
function guestReminder() {
  const store = guestStore();
  if (!store || currentPath()[0] === "account") return null;
  if ((store.get("games") ?? 0) < (store.get("remindAt") ?? GAMES_BEFORE_REMINDER)) return null;
  const { id } = must(session.user);
  if (exposed !== id) return void quietly(checkExposure(store, id));
  const later = () => {
    store.set("remindAt", (store.get("games") ?? 0) + GAMES_BETWEEN_REMINDERS);
    drawBanner();
  };
  const answers = [link(t("account.keep.do"), "#/account", "small"), button(t("later"), later, { class: "small" })];
  return [t("guest.reminder"), answers];
}

// Every tab hears of a game's end, so the game is counted only by the first to store its key.
on("TABLE_GAME_UPDATE", ({ channel_id, slot, view }) => {
  const store = guestStore();
  const { result, version } = view.summary;
  const key = `${channel_id} ${slot} ${version}`;
  if (!store || !result || !view.game_view || view.viewer_position === null || store.get("last") === key) return;
  store.set("last", key);
  store.set("games", (store.get("games") ?? 0) + 1);
  drawBanner();
});

on("way_added", () => (exposed = undefined));
onEach(["offline", "unreachable", "seat"], drawBanner);
