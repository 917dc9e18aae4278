// The site's figures, and its switches.

import { confirm, field, form, h, locale, must, submit, toast } from "/web/kit.js";
import { healthCard } from "./health.js";
import { card, changesTo, checkbox } from "./parts.js";

/** @import { Api, Child, Translate } from "/web/kit.js" */
/** @import { Staff } from "./parts.js" */

const PAGE_RULE = "staff-page";

/** @param {Staff} page */
export async function showOverview(page) {
  const { api, t } = page;
  const [overview, health, config, limits, { reports }] = await Promise.all([
    api("GET", "/admin/overview"),
    api("GET", "/admin/health"),
    api("GET", "/admin/instance/config"),
    api("GET", "/admin/limit-config"),
    api("GET", "/admin/reports"),
  ]);
  const { online, tables, days } = overview;
  /** @param {"playing" | "waiting"} name */
  const total = (name) => tables.reduce((sum, row) => sum + row[name], 0);
  /** @param {number | string} value @param {string} label @param {string} href */
  const figure = (value, label, href) => h("a", { class: "card", href }, h("b", {}, value), t(label));
  return [
    healthCard(t, health),
    h(
      "div",
      { class: "staff-figures" },
      figure(online, "online", "#/admin/accounts"),
      figure(total("playing"), "tables.playing", "#/admin/tables"),
      figure(total("waiting"), "tables.waiting", "#/admin/tables"),
      figure(reports.length < 50 ? reports.length : "50+", "reports.waiting", "#/admin/reports"),
    ),
    h(
      "div",
      { class: "columns" },
      chart(t, days, "games"),
      chart(t, days, "accounts"),
      card(t("tables.by_game"), tableCounts(page, tables)),
      card(t("switches"), switches(page, config.voice_room, limits.limit_config.rules)),
    ),
  ];
}

/** @param {Translate} t @param {Api.AdminDay[]} days @param {"games" | "accounts"} name */
function chart(t, days, name) {
  const counts = days.map((day) => day[name]);
  const [most, total] = [Math.max(...counts), counts.reduce((sum, count) => sum + count)];
  /** @param {Api.AdminDay} day */
  const date = (day) =>
    new Date(day.date).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone: "UTC" });
  /** @param {Api.AdminDay} day */
  const label = (day) => `${date(day)}: ${day[name]}`;
  /** @param {Api.AdminDay} day */
  const bar = (day) => h("span", { title: label(day), style: { height: `${(100 * day[name]) / (most || 1)}%` } });
  return card(
    t(`chart.${name}`),
    h("small", {}, t("chart.summary", { today: counts.at(-1), most, total })),
    h("div", { class: "staff-chart", role: "img", "aria-label": days.map(label).join(", ") }, days.map(bar)),
    h("small", { class: "row between" }, h("span", {}, date(days[0])), h("span", {}, date(must(days.at(-1))))),
  );
}

/** @param {Staff} page @param {Api.AdminTableCount[]} tables */
function tableCounts({ game, t }, tables) {
  /** @param {string} tag @param {...Child} cells */
  const row = (tag, ...cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table",
    {},
    h("thead", {}, row("th", t("game"), t("status.playing"), t("status.lobby"))),
    h(
      "tbody",
      {},
      tables.map((each) => row("td", game(each.game).title, each.playing, each.waiting)),
    ),
  );
}

/** @param {Staff} page @param {Api.VoiceRoom} room @param {Api.LimitRule[]} rules */
function switches({ api, ranked, refresh, t }, room, rules) {
  const wasRanked = Boolean(
    rules.map((rule) => rule.limits.feature_table_game_ranked).findLast(Number.isInteger) ?? ranked,
  );
  /** @param {Record<string, string>} values */
  async function save(values) {
    const voice_room = {
      rooms_enabled: "rooms" in values,
      games_enabled: "games" in values,
      games_rollout_percent: Number(values.rollout),
    };
    const changes = changesTo(room, voice_room);
    const takesAway =
      changes.rooms_enabled === false ||
      changes.games_enabled === false ||
      voice_room.games_rollout_percent < room.games_rollout_percent;
    if (takesAway && !(await confirm(t("switches.ask"), t("save")))) return;
    if (Object.keys(changes).length) await api("PATCH", "/admin/instance/config", { voice_room: changes });
    if ("ranked" in values !== wasRanked) {
      /** @type {Api.LimitRule} */
      const own = { id: PAGE_RULE, limits: { feature_table_game_ranked: wasRanked ? 0 : 1 } };
      const others = rules.filter((rule) => rule.id !== PAGE_RULE);
      await api("PUT", "/admin/limit-config", { limit_config: { rules: [...others, own] } });
    }
    toast(t("saved"));
    await refresh();
  }
  const rollout = {
    name: "rollout",
    type: "number",
    min: 0,
    max: 100,
    required: true,
    value: room.games_rollout_percent,
  };
  return form(
    save,
    checkbox(t("switch.rooms"), "rooms", room.rooms_enabled),
    checkbox(t("switch.games"), "games", room.games_enabled),
    checkbox(t("switch.ranked"), "ranked", wasRanked),
    field(t("switch.rollout"), rollout),
    submit(t("save"), { class: "button" }),
  );
}
