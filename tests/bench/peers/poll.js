// Server CPU for a read of a table that answers 304.      node poll.js -- COMMAND
import { cpuSeconds } from './lib/proc.js';
import { seatTable } from './lib/oyunhane.js';
import { startServer } from './lib/server.js';

const TABLES = 50;
const POLLS = 300;

setTimeout(() => { throw new Error('no result in 120 s'); }, 120_000);
const { port, pid } = await startServer('oyunhane', process.argv.slice(3));
const readers = [];
for (let i = 0; i < TABLES; i++) {
  const { start, path, players: [player] } = await seatTable(port, 'chess', 'slow', [1, 3]);
  await start();
  const { etag } = await player.call('GET', path);
  readers.push(() => player.call('GET', path, null, { 'if-none-match': etag }));
}
const cpu = cpuSeconds(pid);
await Promise.all(readers.map(async (read) => {
  for (let i = 0; i < POLLS; i++) if ((await read()).status !== 304) throw new Error('not a 304');
}));
console.log(JSON.stringify({ cpu_us_per_move: Math.round(((cpuSeconds(pid) - cpu) / TABLES / POLLS) * 1e6) }));
process.exit(0);
