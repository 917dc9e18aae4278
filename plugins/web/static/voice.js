// This tab's one voice connection, which is what being in a room means.

import { Refusal, offline } from "./api.js";
import { emit, next, on, send } from "./gateway.js";
import { rooms, session } from "./session.js";
import { report } from "./widgets.js";

const HANDED_OVER = "oyunhane.connection";

// Left only by a page that is going away, so that a duplicated tab does not take the connection.
let connectionId = sessionStorage.getItem(HANDED_OVER);
sessionStorage.removeItem(HANDED_OVER);
addEventListener("pagehide", () => connectionId && sessionStorage.setItem(HANDED_OVER, connectionId));

let place = null;
let queue = Promise.resolve();

/** Be in this room, and get the `connection_id` that its routes ask for. */
export function enter(roomId) {
  const turn = queue.then(() => join(roomId));
  queue = turn.catch(() => {});
  return turn;
}

export function stepOut() {
  if (place && !session.seat) {
    place = connectionId = null;
    send(4, { channel_id: null });
  }
}

async function join(roomId) {
  while (place?.channel_id !== roomId) {
    if (!session.online) throw offline();
    const held = rooms().some((room) => room.voices.some((voice) => voice.connection_id === connectionId));
    send(4, { channel_id: roomId, connection_id: held ? connectionId : null });
    const [name, answer] = await next(["VOICE_SERVER_UPDATE", "VOICE_STATE_ERROR", "offline"]);
    if (name !== "VOICE_STATE_ERROR") continue;
    if (answer.code === "RATE_LIMITED")
      await new Promise((resolve) => setTimeout(resolve, answer.retry_after * 1000));
    else if (answer.code === "VOICE_CONNECTION_NOT_FOUND") connectionId = null;
    else throw new Refusal(answer);
  }
  return connectionId;
}

on("VOICE_SERVER_UPDATE", (server) => {
  place = server;
  connectionId = server.connection_id;
});

on("VOICE_STATE_UPDATE", (voice) => {
  const ours = voice.connection_id === connectionId && voice.guild_id === place?.guild_id;
  if (!ours || voice.channel_id === place.channel_id) return;
  place = voice.channel_id && voice;
  emit("displaced", voice.channel_id);
});

on("offline", () => (place = null));
on("account", () => session.user || (place = connectionId = null));
// A player stays in the room whichever screen is open, or the game would be lost.
on("online", () => session.seat && enter(session.seat.channel_id).catch(report));
