// This tab's one voice connection. A user is in a room while they are connected to its voice channel.

import { offline, Refusal } from "./api.js";
import { emit, next, on, send } from "./gateway.js";
import { must } from "./must.js";
import { session } from "./session.js";
import "./storage.js"; // It stands in for a `sessionStorage` that is blocked.
import { report } from "./widgets.js";

/** @import { Api } from "/web/kit.js" */

const SAVED_CONNECTION = "oyunhane.connection";

// The ID is saved only as the page unloads, so that a reload keeps the connection and a duplicated tab
// does not take it.
let connectionId = sessionStorage.getItem(SAVED_CONNECTION);
sessionStorage.removeItem(SAVED_CONNECTION);
addEventListener("pagehide", () => connectionId && sessionStorage.setItem(SAVED_CONNECTION, connectionId));

/** @type {Pick<Api.VoiceState, "guild_id" | "channel_id"> | null} */
let current = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let stays = 0;
// The flags that the connection should have, and those that the server last accepted.
let flags = { self_mute: false, self_deaf: false };
let acceptedFlags = flags;

/**
 * Connect to this room, and resolve to the `connection_id` that its routes ask for.
 * @param {string} roomId
 */
export function joinRoom(roomId) {
  const turn = queue.then(() => join(roomId));
  queue = turn.catch(() => {});
  return turn;
}

/**
 * Set `self_mute` and `self_deaf`, on the present connection and on those that follow it.
 * @param {typeof flags} fields
 */
export function setVoiceFlags({ self_mute, self_deaf }) {
  if (self_mute === flags.self_mute && self_deaf === flags.self_deaf) return;
  flags = { self_mute, self_deaf };
  if (current?.channel_id) joinRoom(current.channel_id).catch(report);
}

/**
 * Join the room, and stay until the work is done, whichever screen opens meanwhile.
 * @template T @param {string} roomId @param {(connectionId: string) => Promise<T>} work
 */
export function whileInRoom(roomId, work) {
  stays++;
  return joinRoom(roomId)
    .then(work)
    .finally(() => stays--);
}

/** It waits its turn, so it also undoes a join that is under way. */
export function leaveRoom() {
  queue = queue.then(() => {
    if (!current || session.seat || stays) return;
    current = connectionId = null;
    send(4, { channel_id: null });
  });
}

const ownVoiceState = () =>
  [...session.guilds.values()].map((guild) => guild.voices.get(connectionId ?? "")).find(Boolean);

/** @param {string} roomId */
async function join(roomId) {
  while (current?.channel_id !== roomId || acceptedFlags !== flags) {
    if (!session.online) throw offline();
    const asked = flags;
    send(4, { channel_id: roomId, connection_id: ownVoiceState() ? connectionId : null, ...asked });
    const [name, answer] = await next(["VOICE_SERVER_UPDATE", "VOICE_STATE_ERROR", "offline"]);
    if (name === "VOICE_SERVER_UPDATE") acceptedFlags = asked;
    if (name !== "VOICE_STATE_ERROR") continue;
    const refusal = new Refusal(answer);
    if (refusal.code === "RATE_LIMITED")
      await new Promise((resolve) => setTimeout(resolve, (refusal.retry_after ?? 1) * 1000));
    else if (refusal.code === "VOICE_CONNECTION_NOT_FOUND") connectionId = null;
    else throw refusal;
  }
  return must(connectionId);
}

on("VOICE_SERVER_UPDATE", (server) => {
  current = server;
  connectionId = server.connection_id;
});

on("VOICE_STATE_UPDATE", (voice) => {
  const ours = voice.connection_id === connectionId && voice.guild_id === current?.guild_id;
  if (!ours || voice.channel_id === current?.channel_id) return;
  current = voice.channel_id ? voice : null;
  emit("displaced", voice.channel_id);
});

on("RESUMED", () => (current = ownVoiceState() ?? null));
on("offline", () => (current = null));
on("account", () => {
  if (!session.user) current = connectionId = null;
});
// A player stays in the room whichever screen is open, or the game would be lost.
on("online", () => session.seat && joinRoom(session.seat.channel_id).catch(report));
