// Sends, hears, reads and deletes a message with @discordjs/rest and @discordjs/ws, and prints what came back.
// Arguments: the server's URL, a token and a channel's ID, and for a voice channel its guild's.

import { once } from "node:events";
import { REST } from "@discordjs/rest";
import { WebSocketManager, WebSocketShardEvents } from "@discordjs/ws";

const [api, token, channel_id, guild_id] = process.argv.slice(2);
const rest = new REST({ api, version: "1", authPrefix: "Bearer" }).setToken(token);
const gateway = new WebSocketManager({ token, rest, version: "1", intents: 0 });

async function dispatch(name) {
  for (;;) {
    const [{ t, d }] = await once(gateway, WebSocketShardEvents.Dispatch);
    if (t === name) return d;
  }
}

await gateway.connect();
if (guild_id) {
  const joined = dispatch("VOICE_SERVER_UPDATE");
  await gateway.send(0, { op: 4, d: { guild_id, channel_id, self_mute: true, self_deaf: true } });
  await joined;
}
const messages = `/channels/${channel_id}/messages`;
const [received, sent] = await Promise.all([dispatch("MESSAGE_CREATE"), rest.post(messages, { body: { content: "Merhaba", nonce: "1" } })]);
await rest.post(messages, { body: { content: "Later" } });
const around = await rest.get(messages, { query: new URLSearchParams({ around: sent.id, limit: 1 }) });
const [deleted] = await Promise.all([dispatch("MESSAGE_DELETE"), rest.delete(`${messages}/${sent.id}`)]);
console.log(JSON.stringify({ sent, received, around, deleted }));
await gateway.destroy();
