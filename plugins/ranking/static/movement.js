// Beside a ranked result: what it did to each player's league, or why it was not rated.

import { button, dialog, h, isRefusal, must, redraw, toast } from "/web/kit.js";
import { leagueBadge } from "./leagues.js";

/** @import { Api, PageAt, Translate } from "/web/kit.js" */

/** @typedef {Omit<Api.RankingPlayerMovement, "user_id">} Movement */

export { words } from "./words.js";

// The server rates a game within about two seconds of its end.
const WAITS_MS = [500, 1_000, 2_000, 4_000, 8_000];
const LEAGUES = ["bronze", "silver", "gold", "diamond", "master", "legend"];

/** @param {PageAt<"result">} page */
async function readMovement({ api, signal, table }) {
  for (const wait of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (signal.aborted) break;
    try {
      return await api("GET", `/users/@me/table-game-ratings/games/${must(table).game_id}`);
    } catch (error) {
      if (!isRefusal(error, "UNKNOWN_RANKED_GAME", "OFFLINE")) throw error;
    }
  }
  return null;
}

/** @param {Api.RankingLeagueStanding} standing */
const points = ({ progress, rr }) => rr ?? Math.round((progress ?? 0) * 100);
/** @param {number} number */
const signed = (number) => (number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "±0");

/**
 * A few characters for what changed, and a sentence for the reader's own movement.
 * @param {Movement} movement @param {Translate} t
 */
function describe({ unrated, before, after }, t) {
  if (unrated) return [t("moved.unrated"), t(`unrated.${unrated}`)];
  if (!after.league) return [t("moved.placing"), t("ranking.placement", { count: after.placement_left })];
  const league = t(`league.${after.league}`);
  if (!before.league) return ["", t("moved.placed", { league })];
  const climb = LEAGUES.indexOf(after.league) - LEAGUES.indexOf(before.league);
  if (climb)
    return [
      climb > 0 ? "▲" : "▼",
      t(climb > 0 ? "moved.up" : "moved.down", { league, from: t(`league.${before.league}`) }),
    ];
  const sentence = t(after.rr === null ? "moved.progress" : "moved.rr", {
    league,
    before: points(before),
    after: points(after),
  });
  return [signed(points(after) - points(before)), sentence];
}

/** @param {string} name @param {Movement} movement @param {Translate} t */
function playerRow(name, movement, t) {
  const { after } = movement;
  return h(
    "li",
    {},
    h("bdi", {}, name),
    after.league && leagueBadge(after, t),
    h("b", {}, describe(movement, t)[0]),
    after.progress !== null && h("progress", { value: after.progress, "aria-label": t("ranking.progress") }),
  );
}

/** @param {HTMLElement} root @param {PageAt<"result">} page */
export async function mount(root, page) {
  const { t, signal } = page;
  const { summary, viewer_position } = must(page.table);
  const movement = await readMovement(page);
  if (!movement || signal.aborted) return;
  const [change, sentence] = describe(movement, t);
  const league = !movement.unrated && movement.after.league;
  const label = league ? `${t(`league.${league}`)} ${change}`.trim() : change;
  function details() {
    const players = page.players(summary.players);
    const rows = summary.players.map(({ position, user_id }) => {
      const moved = position === viewer_position ? movement : movement?.others.find((each) => each.user_id === user_id);
      return moved && playerRow(players[position].name, moved, t);
    });
    dialog(t("title"), h("p", {}, sentence), h("ul", { class: "movements" }, rows));
  }
  redraw(root, button(label, details, { class: "small league-movement", title: sentence }));
  toast(sentence);
}
