// One process with 15,000 sockets at 3,750 okey tables, at 750 moves a second; then a kill -9.
//     node crowd.js -- COMMAND
// One table in ten is left alone, so that its turn runs out and shows how late the timer was.
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuSeconds, rssMiB, tree } from './lib/proc.js';
import { seatTable } from './lib/oyunhane.js';
import { startServer } from './lib/server.js';

const TABLES = Number(process.env.TABLES ?? 3750);
const MOVES_A_SECOND = 750;
const SECONDS = 70;

setTimeout(() => { throw new Error('no result in 15 minutes'); }, 900_000);
const server = await startServer('oyunhane', process.argv.slice(3));
const latencies = [];
const lateness = [];

async function eightAtATime(count, work) {
  let next = 0;
  await Promise.all(Array.from({ length: 8 }, async () => { while (next < count) await work(next++); }));
}

/** Keeps the view of whoever is on turn. A move has arrived when all four have its update. */
function follow(table, idle) {
  for (const player of table.players) {
    player.onUpdate = (data) => {
      const { summary, game_view: view, viewer_position: position } = JSON.parse(data).d.view;
      if (view?.turn === position) {
        if (idle && table.next) lateness.push(Date.now() - Date.parse(table.next.view.deadline_at));
        table.next = { player, view, version: summary.version };
      }
      if (table.sent && ++table.heard === 4) {
        latencies.push(performance.now() - table.sent);
        table.sent = 0;
      }
    };
  }
}

function move(table) {
  const { player, view, version } = table.next;
  const action = view.phase === 'draw' ? { type: 'draw', from: 'pile' } : { type: 'discard', tile: view.rack[0] };
  Object.assign(table, { sent: performance.now(), heard: 0 });
  player.send(40, { ...table.place, version, action });
}

const tables = [];
await eightAtATime(TABLES, async (i) => {
  tables[i] = await seatTable(server.port, 'okey', 'slow', [1, 2, 3, 4]);
  follow(tables[i], i % 10 === 0);
});
await eightAtATime(TABLES, (i) => tables[i].start());
await sleep(500);

const busy = tables.filter((_, i) => i % 10);
const cpu = cpuSeconds(server.pid);
const began = performance.now();
for (let made = 0; made < MOVES_A_SECOND * SECONDS; await sleep(1)) {
  for (; made < ((performance.now() - began) / 1000) * MOVES_A_SECOND; made++) move(busy[made % busy.length]);
}
await sleep(500);
latencies.sort((a, b) => a - b);
const result = {
  moves_per_s: Math.round(latencies.length / SECONDS),
  cpu_us_per_move: Math.round(((cpuSeconds(server.pid) - cpu) / latencies.length) * 1e6),
  p50_ms: Number(latencies[latencies.length >> 1].toFixed(1)),
  p99_ms: Number(latencies[Math.floor(latencies.length * 0.99)].toFixed(1)),
  timers: lateness.length,
  latest_timer_ms: Math.max(...lateness),
  rss_mib: Math.round(rssMiB(server.pid)),
};

tree(server.pid).forEach((pid) => process.kill(pid, 'SIGKILL'));
await sleep(2000);
const restarted = performance.now();
await server.start();
const last = busy.at(-1);
const { summary } = await last.players[0].call('GET', last.path);
if (summary.status !== 'playing' || summary.version < last.next.version) throw new Error('a move was lost');
console.log(JSON.stringify({ ...result, restart_s: Number(((performance.now() - restarted) / 1000).toFixed(1)) }));
process.exit(0);
