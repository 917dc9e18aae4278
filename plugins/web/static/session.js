// Who is signed in, and what the gateway has said of their rooms.

import { api } from "./api.js";
import { reconnect, connect, emit, next, on } from "./gateway.js";
import { t } from "./language.js";
import { readStored, writeStored } from "./storage.js";
import { readSite } from "./site.js";

const VOICE = 2;

/** `seat` is `{channel_id, slot}` of the open table where the user plays. */
export const session = { user: null, online: false, seat: null, guilds: new Map(), features: null };

const users = new Map();

export const nameOf = (user) => (user ? user.global_name?.trim() || user.username : t("someone"));

export const knownUser = (id) => users.get(id);

/** Look up the players who are not in the room to be seen. */
export async function loadPlayers(players) {
  const unknown = players.filter((player) => !player.bot && !users.has(player.user_id));
  for (const { user_id } of unknown) users.set(user_id, null);
  for (const { user_id } of unknown) {
    const profile = await api("GET", `/users/${user_id}/profile`).catch(() => null);
    if (profile) emit("rooms", users.set(user_id, profile.user));
  }
}

export function rooms() {
  return [...session.guilds.values()].flatMap((guild) => {
    const channels = [...guild.channels.values()].filter((channel) => channel.type === VOICE);
    return channels.map((channel) => ({
      id: channel.id,
      guild,
      name: channels.length > 1 ? `${guild.name} · ${channel.name}` : guild.name,
      mine: guild.owner_id === session.user.id,
      layout: session.features.themes[channel.room_theme] ?? session.features.themes[session.features.default],
      voices: [...guild.voices.values()].filter((voice) => voice.channel_id === channel.id),
    }));
  });
}

export const roomOf = (id) => rooms().find((room) => room.id === id);

/** Wait for the gateway to tell of a room that a route has just made or joined. */
export async function awaitRoom(wanted) {
  while (!rooms().some(wanted)) await next(["rooms", "online"]);
  return rooms().find(wanted);
}

/** Settles once the token has been accepted or found to be revoked. */
export async function signIn(token) {
  if (session.user) forgetAccount();
  writeStored("token", token);
  connect(token);
  await next(["online", "account"]);
}

export function forgetAccount() {
  writeStored("token", null);
  connect(null);
  Object.assign(session, { user: null, online: false, seat: null, guilds: new Map(), features: null });
  emit("account");
}

export function setUser(user) {
  session.user = user;
  users.set(user.id, user);
  writeStored("name", nameOf(user));
}

export const usernameFor = (name) =>
  name.replaceAll("ı", "i").normalize("NFKD").replace(/\W/g, "").slice(0, 32) || "guest";

export const suggestedName = () =>
  readStored("name") ?? t("guest.name", { number: 100 + Math.floor(Math.random() * 900) });

export async function becomeGuest(name) {
  const { token } = await api("POST", "/auth/register", {
    username: usernameFor(name),
    global_name: name.trim(),
  });
  await signIn(token);
}

/** What this server offers this account now: games, speeds, switches and room layouts. */
export async function readFeatures() {
  const paths = ["/table-games/games", "/room-themes", "/experiments"];
  const [games, themes, experiments] = await Promise.all(paths.map((path) => api("GET", path)));
  session.features = { ...games, ...themes, gamesOn: experiments.assignments.voice_room.games };
}

export function noteSeat({ channel_id, slot, view }) {
  const here = session.seat?.channel_id === channel_id && session.seat.slot === slot;
  const seated = view.viewer_position !== null && view.summary.status !== "ended";
  if (here === seated) return;
  session.seat = seated ? { channel_id, slot } : null;
  emit("seat");
}

/** Someone put out of a room still has their seat until the grace ends, but no way back to it. */
function dropUnreachableSeat() {
  if (session.seat && !roomOf(session.seat.channel_id)) {
    session.seat = null;
    emit("seat");
  }
}

function addGuild({ properties, channels, members, voice_states }) {
  for (const { user } of members) users.set(user.id, user);
  session.guilds.set(properties.id, {
    ...properties,
    channels: new Map(channels.map((channel) => [channel.id, channel])),
    voices: new Map(voice_states.map((voice) => [voice.connection_id, voice])),
  });
}

function noteVoice(voice) {
  if (voice.member) users.set(voice.user_id, voice.member.user);
  const voices = session.guilds.get(voice.guild_id)?.voices;
  if (voice.channel_id) voices?.set(voice.connection_id, voice);
  else voices?.delete(voice.connection_id);
}

const noteChannel = (channel) => session.guilds.get(channel.guild_id)?.channels.set(channel.id, channel);

const roomChanges = {
  GUILD_CREATE: addGuild,
  GUILD_UPDATE: ({ id, name }) => Object.assign(session.guilds.get(id) ?? {}, { name }),
  GUILD_DELETE: ({ id }) => session.guilds.delete(id),
  CHANNEL_CREATE: noteChannel,
  CHANNEL_UPDATE: noteChannel,
  CHANNEL_DELETE: ({ id, guild_id }) => session.guilds.get(guild_id)?.channels.delete(id),
  VOICE_STATE_UPDATE: noteVoice,
};

for (const [name, change] of Object.entries(roomChanges)) {
  on(name, (data) => {
    change(data);
    if (!session.online) return;
    dropUnreachableSeat();
    emit("rooms");
  });
}

on("READY", async ({ user, guilds, table_game }) => {
  session.guilds.clear();
  guilds.forEach(addGuild);
  session.seat = table_game;
  const lost = next(["offline", "account"]).then(() => "lost");
  try {
    if ((await Promise.race([Promise.all([readFeatures(), readSite()]), lost])) === "lost") return;
  } catch {
    return reconnect();
  }
  const arrived = session.user?.id !== user.id;
  setUser(user);
  dropUnreachableSeat();
  session.online = true;
  emit("online");
  if (arrived) emit("account");
});

on("TABLE_GAME_UPDATE", noteSeat);
on("offline", () => (session.online = false));
on("revoked", (token) => {
  // Another tab may have signed in since.
  const newer = readStored("token");
  if (newer && newer !== token) connect(newer);
  else forgetAccount();
});
