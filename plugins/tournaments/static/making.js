// The form that makes a tournament, or edits one.

import { dialog, field, form, h, redraw, report, submit } from "/web/kit.js";

/** @import { Api, Attributes, Page } from "/web/kit.js" */
/** @import { Tournament } from "./figures.js" */

/** @type {Tournament["format"][]} */
const FORMATS = ["knockout", "swiss", "round_robin", "rotation", "arena"];
/** Each number's least and most, and the formats that have it if not all do. */
const NUMBERS = /** @type {const} */ ([
  ["rounds", 1, 30, "swiss rotation"],
  ["minutes", 1, 720, "arena"],
  ["best_of", 1, 15, "knockout"],
  ["round_days", 1, 60, "round_robin"],
  ["max_entrants", 2, 1024, ""],
  ["call_seconds", 10, 3600, ""],
  ["break_seconds", 0, 86400, ""],
]);
const USUAL = { call_seconds: 120, break_seconds: 30 };
const WHILE_RUNNING = ["rounds", "call_seconds", "break_seconds"];

/** @param {string} label @param {string[][]} options @param {Attributes<HTMLSelectElement>} attributes @param {string | null} [chosen] */
export function select(label, options, attributes, chosen) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("select", { "aria-label": label, ...attributes }, items),
  );
}

/** @param {string} label @param {string} name */
const tick = (label, name) => h("label", { class: "check" }, h("input", { type: "checkbox", name }), label);

/** @param {Page} page @param {string} format @param {Partial<Tournament>} now */
const numberFields = ({ t }, format, now) =>
  NUMBERS.filter(([, , , formats]) => !formats || formats.includes(format))
    .filter(([name]) => now.status !== "running" || WHILE_RUNNING.includes(name))
    .map(([name, min, max]) =>
      field(t(`field.${name}`), { name, type: "number", min, max, value: now[name] ?? "", required: name in USUAL }),
    );

/** @param {Page} page @param {string | null} [at] */
function startField({ t }, at) {
  const local = at && new Date(Date.parse(at) - 60_000 * new Date(at).getTimezoneOffset()).toISOString().slice(0, 16);
  return field(t("field.starts_at"), { name: "starts_at", type: "datetime-local", value: local ?? "" });
}

/** @param {Page} page @param {string | null} [chosen] */
function repeatField({ t }, chosen) {
  const options = ["", "weekly", "monthly"].map((each) => [each, t(`repeat.${each || "never"}`)]);
  return select(t("field.repeat"), options, { name: "repeat" }, chosen);
}

/** What both forms have, as far as it is shown. @param {Record<string, string>} values */
function settingsIn(values) {
  const numbers = NUMBERS.filter(([name]) => name in values).map(([name]) => [
    name,
    values[name] ? Number(values[name]) : null,
  ]);
  const times = "starts_at" in values && {
    starts_at: values.starts_at ? new Date(values.starts_at).toISOString() : null,
    repeat: values.repeat || null,
  };
  return { ...Object.fromEntries(numbers), ...times };
}

/** @param {Page} page @param {Api.TournamentsRights} rights */
export async function askToMake(page, rights) {
  const { t } = page;
  const [termsPlace, numbers] = [h("div"), h("div", { class: "stack" })];
  let chosen = await page.game(page.games[0].kind).termsForm();
  /** @param {string} kind */
  async function chooseGame(kind) {
    chosen = await page.game(kind).termsForm();
    redraw(termsPlace, chosen.element);
  }
  /** @param {string} format */
  const chooseFormat = (format) => redraw(numbers, numberFields(page, format, USUAL));
  const guilds = new Map(page.rooms.map(({ guild }) => [guild.id, guild.name]));
  const scopes = [
    ...(rights.site ? [["", t("make.site")]] : []),
    ...rights.guild_ids.map((id) => [id, guilds.get(id) ?? id]),
  ];
  /** @param {Record<string, string>} values */
  async function make(values) {
    if (chosen.terms().game !== values.game) await chooseGame(values.game);
    const { id } = await page.api("POST", "/tournaments", {
      ...settingsIn(values),
      name: values.name.trim() || `${page.game(values.game).title} · ${t(`format.${values.format}`)}`,
      format: values.format,
      table: chosen.terms("ranked" in values),
      guild_id: values.guild_id || null,
      public: "public" in values,
    });
    box.close();
    page.go(`#/tournaments/${id}`);
  }
  const games = page.games.map(({ kind, title }) => [kind, title]);
  const formats = FORMATS.map((format) => [format, t(`format.${format}`)]);
  const more = h(
    "div",
    { class: "stack" },
    field(t("field.name"), { name: "name", maxlength: 80 }),
    select(t("field.guild_id"), scopes, { name: "guild_id" }),
    termsPlace,
    numbers,
    repeatField(page),
    page.ranked && tick(t("field.ranked"), "ranked"),
    tick(t("field.public"), "public"),
  );
  const box = dialog(
    t("make"),
    form(
      make,
      select(t("field.game"), games, {
        name: "game",
        onchange: ({ target }) => chooseGame(target.value).catch(report),
      }),
      select(t("field.format"), formats, { name: "format", onchange: ({ target }) => chooseFormat(target.value) }),
      startField(page),
      h("details", { class: "tourney-more" }, h("summary", {}, t("make.more")), more),
      submit(t("make.submit")),
    ),
  );
  redraw(termsPlace, chosen.element);
  chooseFormat(FORMATS[0]);
}

/** @param {Page} page @param {Tournament} event @param {() => unknown} refresh */
export function askToEdit(page, event, refresh) {
  const { t } = page;
  /** @param {Record<string, string>} values */
  async function save(values) {
    await page.api("PATCH", `/tournaments/${event.id}`, { ...settingsIn(values), name: values.name });
    box.close();
    await refresh();
  }
  const box = dialog(
    t("run.edit"),
    form(
      save,
      field(t("field.name"), { name: "name", maxlength: 80, required: true, value: event.name }),
      event.status === "open" && [startField(page, event.starts_at), repeatField(page, event.repeat)],
      numberFields(page, event.format, event),
      submit(t("run.save")),
    ),
  );
}
