// Starts one server on loopback, replays games against it and prints one JSON line. See README.md.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { cpuSeconds, rssMiB, runSeconds } from './lib/proc.js';
import { startServer } from './lib/server.js';

const defaults = {
  games: 50, plies: 100, spectators: 0, think: 0, warmup: 1, rounds: 1, timeout: 120,
  via: 'http', label: '', beside: '', nodes: 1, idle: 0, spread: 1,
};
const { values, positionals: [target, ...command] } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(Object.keys(defaults).map((key) => [key, { type: 'string' }])),
});
const options = Object.fromEntries(Object.entries(defaults).map(
  ([key, value]) => [key, value.constructor(values[key] ?? value)]));
const { openTable } = await import(`./drivers/${target}.js`);
const beside = options.beside.split(',').filter(Boolean);
const games = JSON.parse(readFileSync(new URL('games.json', import.meta.url)));

/** Opens the tables, then measures the moves alone. */
async function round(index, servers, idle, think) {
  const ofAll = (measure) => servers.reduce((sum, { pid }) => sum + measure(pid), 0);
  let updates = 0;
  const tables = [];
  for (let i = 0; i < options.games; i++) {
    const ports = Array.from({ length: options.spread }, (_, n) => servers[(i + n) % servers.length].port);
    tables.push(await openTable({ ...options, port: ports[0], ports, onSpectatorUpdate: () => updates++ }));
  }
  await sleep(300);
  updates = 0;
  const latencies = [];
  const cpu = ofAll(cpuSeconds);
  const idleCpu = idle && runSeconds(idle.pid);
  const besideCpu = beside.map(cpuSeconds);
  const start = performance.now();
  await Promise.all(tables.map(async (table, i) => {
    const moves = games[(index * options.games + i) % games.length];
    for (let ply = 0; ply < options.plies; ply++) {
      if (think) await sleep(think * (0.5 + Math.random()));
      const sent = performance.now();
      const legal = await table.move(ply, moves[ply]);
      latencies.push(performance.now() - sent);
      if (moves[ply + 1] && !legal.includes(moves[ply + 1])) throw new Error('wrong legal moves');
    }
  }));
  while (updates < latencies.length * options.spectators) await sleep(5);
  const result = {
    latencies, cpu: ofAll(cpuSeconds) - cpu, ms: performance.now() - start, rss: ofAll(rssMiB),
    idle: idle && runSeconds(idle.pid) - idleCpu,
    beside: beside.map((other, i) => cpuSeconds(other) - besideCpu[i]),
  };
  await Promise.all(tables.map((table) => table.close()));
  await sleep(300);
  return result;
}

setTimeout(() => { throw new Error(`no result in ${options.timeout} s`); }, options.timeout * 1000);
const servers = [];
while (servers.length < options.nodes) servers.push(await startServer(target, command));
const idle = options.idle && await startServer(target, command);
const results = [];
for (let i = 0; i < options.warmup + options.rounds; i++) {
  const measured = i >= options.warmup;
  const result = await round(i, servers, idle, measured ? options.think : 0);
  if (measured) results.push(result);
}
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
const latencies = results.flatMap((result) => result.latencies).sort((a, b) => a - b);
const percentile = (p) => Number(latencies[Math.floor(latencies.length * p)].toFixed(2));
console.log(JSON.stringify({
  label: options.label || target,
  spectators: options.spectators,
  think_ms: options.think,
  moves: latencies.length,
  cpu_us_per_move: Math.round((total('cpu') / latencies.length) * 1e6),
  beside_us_per_move: beside.map((_, i) =>
    Math.round((results.reduce((sum, result) => sum + result.beside[i], 0) / latencies.length) * 1e6)),
  idle_percent: idle ? Number((total('idle') / total('ms') * 1e5).toFixed(2)) : undefined,
  moves_per_s: Math.round((latencies.length / total('ms')) * 1000),
  p50_ms: percentile(0.5),
  p99_ms: percentile(0.99),
  rss_mib: Math.round(results.at(-1).rss),
}));
process.exit(0);
