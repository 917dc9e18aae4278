// Playing again. The first to ask opens the table with the same terms and bots, and reserves the others' chairs.

import { showScreen } from "./router.js";
import { giveUpSeat, mayRejoin, openPositions, openTable, seatBots, sitDown } from "./seating.js";
import { positionsOf } from "./site.js";
import { termsIn } from "./terms.js";

export async function playAgain(feed) {
  if (!(await giveUpSeat())) return;
  await feed.refresh();
  try {
    if (!feed.successor) return await reopen(feed);
  } catch (error) {
    // Another player asked in the same moment.
    if (error.code === "TABLE_GAME_CONFLICT") await feed.refresh();
    if (!feed.successor) throw error;
  }
  const { roomId, slot, successor, table } = feed;
  if (mayRejoin(successor, table.summary)) await sitDown(roomId, slot, openPositions(successor)[0]);
  showScreen();
}

/** The opener always gets the first position, so everyone moves round, and keeps their neighbours and partner. */
async function reopen({ roomId, slot, table: { summary, viewer_position: mine } }) {
  const positions = positionsOf(summary);
  const moved = (position) => positions.at(positions.indexOf(position) - positions.indexOf(mine));
  const others = summary.players.filter(({ position }) => position !== mine);
  const people = others.filter(({ bot }) => !bot).map(({ position, user_id }) => [moved(position), user_id]);
  await openTable(roomId, slot, { ...termsIn(summary), reserved: people.length ? Object.fromEntries(people) : undefined });
  try {
    for (const { position, bot, level } of others) if (bot) await seatBots(roomId, slot, [moved(position)], level);
  } finally {
    showScreen();
  }
}
