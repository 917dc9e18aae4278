// Playing again. The first to ask opens the table with the same terms and bots, and reserves the others' chairs.

import { isRefusal } from "./api.js";
import { must } from "./must.js";
import { showScreen } from "./router.js";
import { giveUpSeat, mayRejoin, openPositions, openTable, seatBots, sitDown } from "./seating.js";
import { positionsOf } from "./site.js";
import { termsIn } from "./terms.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export async function playAgain(feed) {
  if (!(await giveUpSeat())) return;
  await feed.refresh();
  try {
    if (!feed.successor) return await reopen(feed);
  } catch (error) {
    // Another player asked in the same moment.
    if (isRefusal(error, "TABLE_GAME_CONFLICT")) await feed.refresh();
    if (!feed.successor) throw error;
  }
  const { roomId, slot, successor, table } = feed;
  if (mayRejoin(successor, must(table).summary)) await sitDown(roomId, slot, openPositions(successor)[0]);
  showScreen();
}

/**
 * The opener always gets the first position, so everyone moves round, and keeps their neighbours and partner.
 * @param {Feed} feed
 */
async function reopen({ roomId, slot, table }) {
  const { summary, viewer_position: mine } = must(table);
  const positions = positionsOf(summary);
  /** @param {number} position */
  const moved = (position) => must(positions.at(positions.indexOf(position) - positions.indexOf(must(mine))));
  const others = summary.players.filter(({ position }) => position !== mine);
  const people = others.filter(({ bot }) => !bot).map(({ position, user_id }) => [moved(position), user_id]);
  // Whoever was after the first goes first now.
  const first = summary.first && moved(positions[(positions.indexOf(summary.first) + 1) % positions.length]);
  await openTable(roomId, slot, {
    ...termsIn(summary),
    takebacks: summary.takebacks,
    first,
    reserved: people.length ? Object.fromEntries(people) : undefined,
  });
  try {
    for (const { position, bot, level } of others) if (bot) await seatBots(roomId, slot, [moved(position)], level);
  } finally {
    showScreen();
  }
}
