// Starts a server on a free loopback port with a temporary data folder, and stops it on exit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tree } from './proc.js';

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export async function startServer(target, command) {
  const port = await freePort();
  const dataDir = mkdtempSync(join(tmpdir(), 'peer-bench-'));
  const [program, ...args] = command.length
    ? command.map((word) => word.replace('{port}', port))
    : [process.execPath, join(import.meta.dirname, '..', 'servers', `${target}.js`)];
  const env = { ...process.env, PORT: port, DATA_DIR: dataDir, NODE_ENV: 'production' };
  delete env.COLYSEUS_CLOUD;
  let child;
  process.on('exit', () => {
    if (child.exitCode === null && !child.signalCode) tree(child.pid).forEach((pid) => process.kill(pid, 'SIGKILL'));
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
  });

  async function start() {
    child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
    while (child.exitCode === null) {
      try {
        await fetch(`http://127.0.0.1:${port}/`);
        return { port, pid: child.pid, start };
      } catch {
        await sleep(50);
      }
    }
    throw new Error('the server exited');
  }
  return start();
}
