// The terms of a table: its options, players and clock. This file reads them, and puts them in words.

import { request } from "./api.js";
import { h } from "./dom.js";
import { spelledOut, t } from "./language.js";
import { session } from "./session.js";
import { gameOf, loadPart } from "./site.js";

/** The game's entry in the server's list, once someone has signed in. */
export const gameFeatures = (kind) => session.features?.games.find(({ game }) => game === kind);

const fetched = new Map();

export async function readGameFeatures(kind) {
  if (gameFeatures(kind)) return gameFeatures(kind);
  if (!fetched.has(kind)) fetched.set(kind, await (await request("GET", `/web/games/${kind}`)).json());
  return fetched.get(kind);
}

/** The terms that the opening dialog offers someone who has never chosen any. */
export const usualTerms = (features, ways = {}) => ({
  speed: "normal",
  draw_offers: features.draw_offers || undefined,
  ...Object.values(ways)[0],
});

/** The fields that would open another table like that of a summary or a record. */
export function termsIn({ game, speed, ranked, options, player_count, minutes, increment, draw_offers }) {
  return { game, speed, ranked, options, players: player_count, minutes, increment, draw_offers };
}

/** The JSON Schema of one option, with a reference or a nullable type resolved. */
export function schemaOf({ options }, name) {
  const own = options.properties[name];
  const inner = own?.anyOf?.find(({ type }) => type !== "null") ?? own;
  return own && { ...options.$defs?.[inner.$ref?.split("/").at(-1)], title: null, ...inner, ...own };
}

export const optionLabel = (game, name, schema) =>
  game.t.has(`option.${name}`) ? game.t(`option.${name}`) : (schema?.title ?? spelledOut(name));

export function valueLabel(game, name, value) {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (game.t.has(`option.${name}.${value}`)) return game.t(`option.${name}.${value}`);
  return typeof value === "string" ? spelledOut(value) : JSON.stringify(value);
}

/** The options that are not at their defaults, as `[name, value]` in the game's order. */
export const changedOptions = (features, options = {}) =>
  Object.entries(features.options.properties)
    .filter(([name, schema]) => name in options && JSON.stringify(options[name]) !== JSON.stringify(schema.default))
    .map(([name]) => [name, options[name]]);

/** "30 s a turn", or "10 min each + 5 s a move". */
export function paceOf(features, { speed, minutes, increment }) {
  const seconds = minutes ? minutes * 60 : features.speeds[speed];
  const inMinutes = seconds % 60 === 0 && (seconds > 60 || features.clock === "bank");
  const time = inMinutes ? t("minutes", { count: seconds / 60 }) : t("seconds", { count: seconds });
  return t(increment ? "pace.increment" : `pace.${features.clock}`, { time, increment });
}

/** A few words for each term. The game's `terms` module must have been loaded. */
export function describeTerms(terms, features = gameFeatures(terms.game)) {
  if (!features) return [];
  const game = gameOf(terms.game);
  const option = ([name, value]) => {
    const [label, shown] = [optionLabel(game, name, schemaOf(features, name)), valueLabel(game, name, value)];
    if (game.t.has(`term.${name}`)) return game.t(`term.${name}`, { value: shown });
    return value === true ? label : `${label}: ${shown}`;
  };
  return [
    terms.ranked && t("table.ranked"),
    features.players.length > 1 && t("game.players", { count: terms.players ?? features.players[0] }),
    ...changedOptions(features, terms.options).map(option),
    paceOf(features, terms),
    features.draw_offers && !terms.draw_offers && t("terms.no_draws"),
  ].filter(Boolean);
}

/** The terms of a summary as one line, which fills once the game's words have loaded. */
export function termsLine(summary) {
  const line = h("span", { class: "terms-line" });
  loadPart(gameOf(summary.game), "terms").then(() => line.append(describeTerms(termsIn(summary)).join(" · ")));
  return line;
}
