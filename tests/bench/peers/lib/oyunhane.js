// A client of Oyunhane's public API.
import http from 'node:http';
import WebSocket from 'ws';

const agent = new http.Agent({ keepAlive: true });

export function call(port, token, method, path, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      host: '127.0.0.1', port, method, agent, path: `/v1${path}`,
      headers: { ...(token && { authorization: token }), ...headers },
    };
    const request = http.request(options, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
        const text = Buffer.concat(chunks).toString();
        if (response.statusCode >= 400) return reject(new Error(`${method} ${path}: ${text}`));
        resolve({ status: response.statusCode, etag: response.headers.etag, ...JSON.parse(text || '{}') });
      });
    });
    if (body) request.setHeader('content-type', 'application/json');
    request.on('error', reject).end(body && JSON.stringify(body));
  });
}

async function register(port, invite) {
  const { token } = await call(port, null, 'POST', '/auth/register', { username: 'bench', invite_code: invite });
  return { token, call: (...request) => call(port, token, ...request), onUpdate() {} };
}

/** Connects a person to the gateway and to voice. `onUpdate` gets each table update, unparsed. */
function enter(port, person, room) {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(`ws://127.0.0.1:${port}/gateway?v=1&encoding=json`);
    let seq = 0;
    let beat;
    person.send = (op, d) => ws.send(JSON.stringify({ op, d }));
    person.close = () => ws.close(1000);
    ws.on('error', reject).on('close', () => clearInterval(beat)).on('message', (data) => {
      const head = data.toString('latin1', 0, 48);
      if (head.startsWith('{"op":0')) seq++;
      if (head.includes('"TABLE_GAME_UPDATE"')) return person.onUpdate(data);
      if (head.includes('"VOICE_STATE_UPDATE"')) return;
      const { op, t, d } = JSON.parse(data);
      if (op === 10) {
        beat = setInterval(() => person.send(1, seq), d.heartbeat_interval);
        person.send(2, { token: person.token });
      } else if (t === 'READY') {
        person.send(4, room);
      } else if (t === 'VOICE_SERVER_UPDATE') {
        person.connection = { connection_id: d.connection_id };
        resolve();
      } else if (t?.endsWith('_ERROR')) {
        throw new Error(`refused: ${data}`);
      }
    });
  });
}

/** People in the voice channel of a guild of their own. `start` seats them, and gives the first view. */
export async function seatTable(port, game, speed, positions, spectators = 0, socketPorts = [port]) {
  const owner = await register(port);
  const guild = await owner.call('POST', '/guilds', { name: 'Bench' });
  const { 0: channel } = await owner.call('GET', `/guilds/${guild.id}/channels`);
  const { code } = await owner.call('POST', `/channels/${channel.id}/invites`, {});
  const people = [owner];
  while (people.length < positions.length + spectators) people.push(await register(port, code));
  await Promise.all(people.map((person, i) =>
    enter(socketPorts[i % socketPorts.length], person, { guild_id: guild.id, channel_id: channel.id })));

  const path = `/channels/${channel.id}/table-games/T01`;
  const players = people.slice(0, positions.length);
  const watchers = people.slice(positions.length);
  const table = { path, players, watchers, place: { channel_id: channel.id, slot: 'T01' } };
  table.start = async () => {
    let view = await owner.call('POST', path, { game, speed, ...owner.connection });
    for (let i = 1; i < players.length; i++) {
      view = await players[i].call('PUT', `${path}/players/@me`, { position: positions[i], ...players[i].connection });
    }
    for (const watcher of watchers) await watcher.call('PUT', `${path}/spectators/@me`, watcher.connection);
    return view;
  };
  return table;
}
