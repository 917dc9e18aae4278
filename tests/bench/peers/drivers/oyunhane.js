// Moves go by op 40, or with `--via http` by POST. Spectators count updates without decoding them.
import { seatTable } from '../lib/oyunhane.js';

export async function openTable({ port, ports, spectators, onSpectatorUpdate, via }) {
  const table = await seatTable(port, 'chess', 'slow', [1, 3], spectators, ports);
  const { summary, game_view: { white } } = await table.start();
  const players = white === 1 ? table.players : table.players.toReversed();

  let onTurn;
  for (const player of players) {
    player.onUpdate = (data) => {
      const { view } = JSON.parse(data).d;
      const legal = view.game_view?.legal_moves;
      if (legal && view.summary.version > summary.version) onTurn(legal);
    };
  }
  for (const watcher of table.watchers) watcher.onUpdate = onSpectatorUpdate;

  return {
    async move(ply, uci) {
      const action = { type: 'move', from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] };
      const move = { version: summary.version + ply, action };
      const mover = players[ply % 2];
      const [legal] = await Promise.all([
        new Promise((resolve) => { onTurn = resolve; }),
        via === 'ws'
          ? mover.send(40, { ...table.place, ...move, nonce: ply })
          : mover.call('POST', `${table.path}/actions`, move),
      ]);
      return legal;
    },
    async close() {
      for (const watcher of table.watchers) watcher.onUpdate = () => {};
      await players[0].call('DELETE', `${table.path}/players/@me`);
      [...players, ...table.watchers].forEach((person) => person.close());
    },
  };
}
