// Joins a voice channel, sends a message and prints the one that comes back, with discord.js's own
// libraries. Arguments: the server's URL, a token, a guild's ID and a channel's.

import { once } from "node:events";
import { REST } from "@discordjs/rest";
import { WebSocketManager, WebSocketShardEvents } from "@discordjs/ws";

const [api, token, guild_id, channel_id] = process.argv.slice(2);
const rest = new REST({ api, version: "1", authPrefix: "Bearer" }).setToken(token);
const gateway = new WebSocketManager({ token, rest, version: "1", intents: 0 });

async function dispatch(name) {
  for (;;) {
    const [{ t, d }] = await once(gateway, WebSocketShardEvents.Dispatch);
    if (t === name) return d;
  }
}

await gateway.connect();
const joined = dispatch("VOICE_SERVER_UPDATE");
await gateway.send(0, { op: 4, d: { guild_id, channel_id, self_mute: true, self_deaf: true } });
await joined;
const created = dispatch("MESSAGE_CREATE");
const sent = await rest.post(`/channels/${channel_id}/messages`, { body: { content: "Merhaba", nonce: "1" } });
console.log(JSON.stringify({ sent, received: await created }));
await gateway.destroy();
