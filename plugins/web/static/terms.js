// The terms of a table: its options, players and clock. This file reads them, and puts them in words.

import { readJson } from "./api.js";
import { h } from "./dom.js";
import { spelledOut, t } from "./language.js";
import { session } from "./session.js";
import { gameOf, loadPart } from "./site.js";

/** @import { Api, Fields, TableRecord, Terms, Ways } from "/web/kit.js" */
/** @import { Game } from "./site.js" */

/**
 * The JSON Schema of one option.
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string | null} [title]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {unknown[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {string} [$ref]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [exclusiveMinimum]
 * @property {number} [exclusiveMaximum]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 */

/** @typedef {Api.GameObject & {options: {properties: Record<string, Schema>, $defs?: Record<string, Schema>}}} GameFeatures */

/**
 * The game's entry in the server's list, once someone has signed in.
 * @param {string} kind
 */
export const gameFeatures = (kind) => session.features?.games.find(({ game }) => game === kind);

/** @type {Map<string, GameFeatures>} */
const fetched = new Map();

/** @param {string} kind */
export async function readGameFeatures(kind) {
  const known = gameFeatures(kind) ?? fetched.get(kind);
  if (known) return known;
  /** @type {GameFeatures} */
  const features = await readJson("GET", `/web/games/${kind}`);
  fetched.set(kind, features);
  return features;
}

/**
 * The terms that the opening dialog offers someone who has never chosen any.
 * @param {GameFeatures} features @param {Ways} [ways] @returns {Omit<Terms, "game">}
 */
export const usualTerms = (features, ways = {}) => ({
  speed: "normal",
  draw_offers: features.draw_offers || undefined,
  ...Object.values(ways)[0],
});

/**
 * The fields that would open another table like that of a summary or a record.
 * @template Pace
 * @param {TableRecord<Pace>} record @returns {Terms<Pace>}
 */
export function termsIn({
  game,
  speed,
  ranked,
  options,
  player_count,
  minutes,
  increment,
  draw_offers,
  grace_seconds,
}) {
  return { game, speed, ranked, options, players: player_count, minutes, increment, draw_offers, grace_seconds };
}

/** "30 s" or "5 min": how long the table waits for a player who has dropped out. @param {TableRecord} record */
export function graceOf({ grace_seconds, casual }) {
  const seconds = grace_seconds ?? (casual ? 300 : 30);
  return seconds % 60 ? t("seconds", { count: seconds }) : t("minutes", { count: seconds / 60 });
}

/**
 * The JSON Schema of one option, with a reference or a nullable type resolved.
 * @param {GameFeatures} features @param {string} name @returns {Schema | undefined}
 */
export function schemaOf({ options }, name) {
  const own = options.properties[name];
  if (!own) return undefined;
  const inner = own.anyOf?.find(({ type }) => type !== "null") ?? own;
  return { ...options.$defs?.[inner.$ref?.split("/").at(-1) ?? ""], title: null, ...inner, ...own };
}

/** @param {Game} game @param {string} name @param {Schema | undefined} schema */
export const optionLabel = (game, name, schema) =>
  game.t.has(`option.${name}`) ? game.t(`option.${name}`) : (schema?.title ?? spelledOut(name));

/** @param {Game} game @param {string} name @param {unknown} value */
export function valueLabel(game, name, value) {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (game.t.has(`option.${name}.${value}`)) return game.t(`option.${name}.${value}`);
  return typeof value === "string" ? spelledOut(value) : JSON.stringify(value);
}

/**
 * The options that are not at their defaults, as `[name, value]` in the game's order.
 * @param {GameFeatures} features @param {Fields | null | undefined} options @returns {[string, unknown][]}
 */
export const changedOptions = (features, options) =>
  Object.entries(features.options.properties)
    .filter(
      ([name, schema]) =>
        options && name in options && JSON.stringify(options[name]) !== JSON.stringify(schema.default),
    )
    .map(([name]) => [name, options?.[name]]);

/**
 * "30 s a turn", or "10 min each + 5 s a move".
 * @param {GameFeatures} features @param {Partial<Terms<string>>} partial
 */
export function paceOf(features, { speed, minutes, increment }) {
  const seconds = minutes ? minutes * 60 : features.speeds[speed ?? "normal"];
  const inMinutes = seconds % 60 === 0 && (seconds > 60 || features.clock === "bank");
  const time = inMinutes ? t("minutes", { count: seconds / 60 }) : t("seconds", { count: seconds });
  return t(increment ? "pace.increment" : `pace.${features.clock}`, { time, increment });
}

/**
 * A few words for each term. The game's `terms` module must have been loaded.
 * @param {Terms<string>} terms @param {GameFeatures} [features]
 */
export function describeTerms(terms, features = gameFeatures(terms.game)) {
  if (!features) return [];
  const game = gameOf(terms.game);
  /** @param {[string, unknown]} parts */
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
  ].filter((term) => typeof term === "string");
}

/**
 * The terms of a summary as one line, which fills once the game's words have loaded.
 * @param {TableRecord} summary
 */
export function termsLine(summary) {
  const line = h("span", { class: "terms-line" });
  loadPart(gameOf(summary.game), "terms").then(() => line.append(describeTerms(termsIn(summary)).join(" · ")));
  return line;
}
