// Who is signed in, and what the gateway has said of their rooms.

import { api } from "./api.js";
import { emit, next, on, reconnect } from "./gateway.js";
import { Guilds } from "./guilds.js";
import { must } from "./must.js";
import { knownUser, nameOf, noteUser, plainName } from "./names.js";
import { readTime } from "./site.js";
import { writeStored } from "./storage.js";

/** @import { Api, Fields, Ready, Seat } from "/web/kit.js" */
/** @import { Refusal } from "./api.js" */
/** @import { Guild } from "./guilds.js" */
/** @import { GameFeatures } from "./terms.js" */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {Guild} guild
 * @property {string} name
 * @property {boolean} mine
 * @property {Api.Layout} layout
 * @property {Api.VoiceState[]} voices
 * @property {number} headCount
 */

/**
 * @typedef {object} Session
 * @property {Api.OwnUser | null} user
 * @property {Fields | null} settings
 * @property {Ready | null} ready
 * @property {Api.ThemeList & {games: GameFeatures[], ranked: boolean, gamesOn: boolean} | null} features
 * @property {Seat | null} seat
 * @property {string | null} problem
 * @property {boolean} online
 * @property {Refusal | null} refusal
 */

const VOICE = 2;
const TOO_MANY_SOCKETS = 4008;

/**
 * `ready` is the data of the last READY, `seat` is `{channel_id, slot}` of the open table where the user
 * plays, and `problem` is the error code that says why the gateway cannot be reached. `refusal` is why the
 * server shuts the account out, if it does.
 */
export const session = { ...signedOut(), guilds: new Guilds(hearOf) };

/** @returns {Session} */
function signedOut() {
  const unknown = { user: null, settings: null, ready: null, features: null, seat: null, problem: null };
  return { ...unknown, online: false, refusal: null };
}

export function clearSession() {
  Object.assign(session, signedOut());
  session.guilds.clear();
}

export { knownUser, nameOf };

// Those whose names have come since the last READY. Any other may have been changed unheard.
/** @type {Set<string>} */
const named = new Set();

/** @param {Api.PartialUser} user */
function hearOf(user) {
  named.add(user.id);
  if (noteUser(user)) queueMicrotask(() => session.online && emit("names"));
}

/**
 * Fetch the names of players who are not in the room, of whom the gateway says nothing.
 * @param {{user_id: string, bot?: boolean}[]} players
 */
export async function loadPlayers(players) {
  const unknown = players.filter((player) => !player.bot && !named.has(player.user_id));
  for (const { user_id } of unknown) named.add(user_id);
  for (const { user_id } of unknown) {
    const profile = await api("GET", `/users/${user_id}/profile`).catch(() => null);
    if (!profile) continue;
    hearOf(/** @type {Api.PartialUser} */ (profile.user));
    emit("rooms");
  }
}

/**
 * Nobody owns it, and the plugin that made it shows the way in.
 * @param {Api.GuildObject} guild
 */
export const isSiteGuild = (guild) => guild.owner_id === "0";

/** @param {Api.ChannelObject} object */
function layoutOf({ room_theme }) {
  const { themes, default: usual } = must(session.features);
  return themes[room_theme ?? usual] ?? themes[usual];
}

/** @returns {Room[]} */
export function rooms() {
  return [...session.guilds.values()].flatMap((guild) => {
    const channels = [...guild.channels.values()].filter((channel) => channel.type === VOICE);
    return channels.map((channel) => ({
      id: channel.id,
      guild,
      name: isSiteGuild(guild) ? channel.name : channels.length > 1 ? `${guild.name} · ${channel.name}` : guild.name,
      mine: guild.owner_id === must(session.user).id,
      layout: layoutOf(channel),
      voices: [...guild.voices.values()].filter((voice) => voice.channel_id === channel.id),
      headCount: guild.headCounts[channel.id] ?? 0,
    }));
  });
}

/** @param {string} id */
export const roomOf = (id) => rooms().find((room) => room.id === id);

/**
 * Wait until the gateway reports a room that a route has just made or joined.
 * @param {(room: Room) => boolean} wanted
 */
export async function awaitRoom(wanted) {
  while (!rooms().some(wanted)) await next(["rooms", "online"]);
  return must(rooms().find(wanted));
}

/** @param {Api.UserChange} changes */
export async function updateUser(changes) {
  const { email } = must(session.user);
  setUser(await api("PATCH", "/users/@me", changes));
  emit("user", { emailChanged: must(session.user).email !== email });
}

/** @param {Fields} changes */
export async function updateSettings(changes) {
  session.settings = await api("PATCH", "/users/@me/settings", changes);
  emit("settings");
}

/** @param {Api.OwnUser} user */
export function setUser(user) {
  session.user = user;
  if (session.ready) session.ready.user = user;
  hearOf(user);
  writeStored("name", plainName(user));
}

/** What this server offers this account now: games, speeds, switches and room layouts. */
export async function readFeatures() {
  const [list, themes, experiments] = await Promise.all([
    api("GET", "/table-games/games"),
    api("GET", "/room-themes"),
    api("GET", "/experiments"),
  ]);
  const games = /** @type {GameFeatures[]} */ (list.games);
  session.features = { ...themes, games, ranked: list.ranked, gamesOn: experiments.assignments.voice_room.games };
}

/** @param {Seat & {view: Pick<Api.TableView, "summary" | "viewer_position">}} seat */
export function noteSeat({ channel_id, slot, view }) {
  const here = session.seat?.channel_id === channel_id && session.seat.slot === slot;
  /** @param {Api.PlayerObject} object */
  const isOut = ({ position, out }) => out && position === view.viewer_position;
  const seated = view.viewer_position !== null && view.summary.status !== "ended" && !view.summary.players.some(isOut);
  if (here === seated) return;
  session.seat = seated ? { channel_id, slot } : null;
  emit("seat");
}

/** A player who was removed from a room keeps their seat until the grace ends, but cannot return to it. */
function dropUnreachableSeat() {
  if (session.seat && !roomOf(session.seat.channel_id)) {
    session.seat = null;
    emit("seat");
  }
}

session.guilds.follow(() => {
  if (!session.online) return;
  dropUnreachableSeat();
  emit("rooms");
});

on("READY", (ready) => {
  named.clear();
  session.guilds.start(ready);
  Object.assign(session, { ready, settings: ready.user_settings, seat: ready.table_game });
  goOnline();
});

on("RESUMED", goOnline);

on("USER_UPDATE", (user) => {
  must(session.ready).user = user;
  if (!session.user) return;
  setUser(user);
  emit("user", { emailChanged: false });
});

async function goOnline() {
  const { ready } = session;
  const dropped = next(["offline"]).then(() => false);
  const loaded = Promise.all([readFeatures(), readTime()]).catch(() => null);
  const done = await Promise.race([loaded, dropped]);
  // The socket, or the account, may have changed while the requests were on their way.
  if (session.ready !== ready || done === false) return;
  if (!done) return reconnect();
  const isNew = !session.user;
  setUser(must(ready).user);
  dropUnreachableSeat();
  Object.assign(session, { online: true, problem: null, refusal: null });
  suspected = null;
  emit("online");
  if (isNew) emit("account");
}

/** @type {string | null} */
let suspected = null;

// A cause is named only once it has been seen twice running, so that a restart is not taken for a firewall.
on("connection_failed", async ({ greeted, closeCode }) => {
  const answers = greeted || (await readTime().catch(() => false));
  if (session.online) return;
  let cause = "SERVICE_UNAVAILABLE";
  if (!greeted) cause = answers ? "SOCKETS_BLOCKED" : "OFFLINE";
  else if (closeCode === TOO_MANY_SOCKETS) cause = "TOO_MANY_SOCKETS";
  if (cause === suspected) {
    session.problem = cause;
    emit("unreachable", cause);
  }
  suspected = cause;
});

on("TABLE_GAME_UPDATE", noteSeat);
on("offline", () => (session.online = false));
