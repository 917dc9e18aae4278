import { t } from "./language.js";
import { knownUser, nameOf } from "./session.js";

/** @import { ListedPlayer, Players } from "/web/kit.js" */

/**
 * The players of a summary or a record, by position, as a board gets them.
 * @param {ListedPlayer[]} players @returns {Players}
 */
export function playersOf(players) {
  const bots = players.filter((player) => player.bot);
  /** @param {ListedPlayer} player */
  const named = (player) => {
    const { bot = false, connected = true, timeouts = 0, automatic = false, out = false, level = null } = player;
    const botName = bots.length > 1 ? t("bot.numbered", { number: bots.indexOf(player) + 1 }) : t("bot");
    return {
      id: bot ? null : player.user_id,
      name: bot ? botName : nameOf(player.user ?? knownUser(player.user_id)),
      bot,
      connected,
      timeouts,
      automatic,
      out,
      level,
      removed: player.removed ?? false,
    };
  };
  return Object.fromEntries(players.map((player) => [player.position, named(player)]));
}
