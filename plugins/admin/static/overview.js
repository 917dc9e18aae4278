// The site's figures, and its switches.

import { confirm, field, form, h, language, submit, toast } from "/web/kit.js";
import { card, checkbox, when } from "./parts.js";

const PAGE_RULE = "staff-page";

export async function showOverview(page) {
  const { api, t } = page;
  const paths = ["/admin/overview", "/admin/instance/config", "/admin/limit-config", "/admin/reports"];
  const [overview, config, limits, { reports }] = await Promise.all(paths.map((path) => api("GET", path)));
  const { online, tables, days, errors } = overview;
  const total = (name) => tables.reduce((sum, row) => sum + row[name], 0);
  const figure = (value, label, href) => h("a", { class: "card", href }, h("b", {}, value), t(label));
  const fault = (each) => h("li", {}, h("b", {}, each.plugin), " ", t("errors.count", { ...each, at: when(each.last_at) }));
  return [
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
      card(t("errors"), errors.length ? h("ul", {}, errors.map(fault)) : h("p", { class: "muted" }, t("errors.none"))),
    ),
  ];
}

function chart(t, days, name) {
  const counts = days.map((day) => day[name]);
  const [most, total] = [Math.max(...counts), counts.reduce((sum, count) => sum + count)];
  const date = (day) => new Date(day.date).toLocaleDateString(language, { day: "numeric", month: "short", timeZone: "UTC" });
  const label = (day) => `${date(day)}: ${day[name]}`;
  const bar = (day) => h("span", { title: label(day), style: { height: `${(100 * day[name]) / (most || 1)}%` } });
  return card(
    t(`chart.${name}`),
    h("small", {}, t("chart.summary", { today: counts.at(-1), most, total })),
    h("div", { class: "staff-chart", role: "img", "aria-label": days.map(label).join(", ") }, days.map(bar)),
    h("small", { class: "row between" }, h("span", {}, date(days[0])), h("span", {}, date(days.at(-1)))),
  );
}

function tableCounts({ game, t }, tables) {
  const row = (tag, ...cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h(
    "table",
    {},
    h("thead", {}, row("th", t("game"), t("status.playing"), t("status.lobby"))),
    h("tbody", {}, tables.map((each) => row("td", game(each.game).title, each.playing, each.waiting))),
  );
}

function switches({ api, ranked, refresh, t }, room, rules) {
  const wasRanked = Boolean(rules.map((rule) => rule.limits.feature_table_game_ranked).findLast(Number.isInteger) ?? ranked);
  async function save(values) {
    const voice_room = {
      rooms_enabled: "rooms" in values,
      games_enabled: "games" in values,
      games_rollout_percent: Number(values.rollout),
    };
    const changed = Object.keys(voice_room).filter((name) => voice_room[name] !== room[name]);
    if (changed.some((name) => voice_room[name] < room[name]) && !(await confirm(t("switches.ask"), t("save")))) return;
    if (changed.length) {
      const changes = Object.fromEntries(changed.map((name) => [name, voice_room[name]]));
      await api("PATCH", "/admin/instance/config", { voice_room: changes });
    }
    if ("ranked" in values !== wasRanked) {
      const own = { id: PAGE_RULE, limits: { feature_table_game_ranked: Number(!wasRanked) } };
      const others = rules.filter((rule) => rule.id !== PAGE_RULE);
      await api("PUT", "/admin/limit-config", { limit_config: { rules: [...others, own] } });
    }
    toast(t("saved"));
    await refresh();
  }
  const rollout = { name: "rollout", type: "number", min: 0, max: 100, required: true, value: room.games_rollout_percent };
  return form(
    save,
    checkbox(t("switch.rooms"), "rooms", room.rooms_enabled),
    checkbox(t("switch.games"), "games", room.games_enabled),
    checkbox(t("switch.ranked"), "ranked", wasRanked),
    field(t("switch.rollout"), rollout),
    submit(t("save"), { class: "button" }),
  );
}
