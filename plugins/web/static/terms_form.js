// The part of the opening dialog that chooses the terms: the game's ways to play, and the rest folded away.

import { loaded } from "./api.js";
import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { readStored, writeStored } from "./storage.js";
import { changedOptions, describeTerms, paceOf, usualTerms } from "./terms.js";
import { choice, report } from "./widgets.js";

/** @import { Child, Fields, Speed, Terms, Way, Ways } from "/web/kit.js" */
/** @import { Level } from "./seating.js" */
/** @import { Game } from "./site.js" */
/** @import { GameFeatures } from "./terms.js" */

/** @typedef {Omit<Terms, "game" | "options"> & {options: Fields, level?: Level}} ChosenTerms */

/** @type {Speed[]} */
const SPEEDS = ["fast", "normal", "slow"];
const PLAIN = { players: undefined, minutes: undefined, increment: undefined };

/** `terms` holds what is chosen: the fields that open a table, and the `level` of its bots. */
export class TermsForm {
  #summary = h("small");
  #fields = h("div", { class: "stack" });

  /** @param {Game} game @param {GameFeatures} features @param {Ways} [ways] */
  constructor(game, features, ways = {}) {
    this.game = game;
    this.features = features;
    this.ways = ways;
    const usual = usualTerms(features, ways);
    /** @type {ChosenTerms} */
    this.terms = {
      ...PLAIN,
      ...usual,
      options: usual.options ?? {},
      takebacks: features.takebacks || undefined,
      ...this.#remembered(),
    };
    /** @type {[string, Child][]} */
    const speeds = SPEEDS.map((speed) => [speed, [t(`speed.${speed}`), h("small", {}, paceOf(features, { speed }))]]);
    const speed = choice(t("speed"), "speed", speeds, null, ({ target }) =>
      this.#take({ speed: /** @type {Speed} */ (target.value), minutes: undefined }),
    );
    /** @type {[string, Child][]} */
    const named = Object.keys(ways).map((name) => [name, this.#wayLabel(name)]);
    const way = choice(t("ways"), "way", named, null, ({ target }) =>
      this.#take({ ...PLAIN, ...ways[target.value], options: ways[target.value].options ?? {} }),
    );
    way.classList.add("ways");
    /** @type {HTMLDetailsElement} */
    this.fold = h(
      "details",
      { class: "terms-fold", ontoggle: () => this.#fields.firstChild || this.#drawFields() },
      h("summary", {}, h("strong", {}, t("terms.more")), this.#summary),
      h("div", { class: "stack" }, named.length > 0 && speed, this.#fields),
    );
    this.element = h("div", { class: "stack" }, named.length ? way : speed, this.fold);
    // A browser cannot point at a bad value that is folded away.
    this.element.addEventListener("invalid", () => (this.fold.open = true), { capture: true });
    this.change({});
  }

  /** Whether a table with these options may be ranked. */
  get rankable() {
    const { features, terms } = this;
    return changedOptions(features, terms.options).every(([name]) => features.ranked_options.includes(name));
  }

  remember() {
    writeStored(`terms.${this.game.kind}`, this.terms);
  }

  /** @param {Partial<ChosenTerms>} changes */
  change(changes) {
    const terms = Object.assign(this.terms, changes);
    const way = Object.keys(this.ways).find((name) => this.#isChosen(this.ways[name]));
    for (const input of this.element.querySelectorAll("input"))
      if (input.name === "way" || input.name === "speed")
        input.checked = input.value === (input.name === "way" ? way : terms.speed);
    this.#summary.textContent = describeTerms({ ...terms, game: this.game.kind }, this.features).join(" · ");
  }

  /** @param {Partial<ChosenTerms>} changes */
  #take(changes) {
    this.change(changes);
    this.#drawFields();
  }

  /** The last terms, without any that the game has since dropped. */
  #remembered() {
    const { features } = this;
    const last = readStored(`terms.${this.game.kind}`);
    if (!last) return {};
    const known = Object.entries(last.options).filter(([name]) => name in features.options.properties);
    return {
      ...PLAIN,
      speed: last.speed,
      options: Object.fromEntries(known),
      ...(features.players.some((count) => count === last.players) && { players: last.players }),
      ...(features.clock === "bank" && { minutes: last.minutes, increment: last.increment }),
      ...(features.draw_offers && { draw_offers: last.draw_offers }),
      ...(features.takebacks && { takebacks: last.takebacks ?? true }),
      ...(last.level && features.bot_levels.includes(last.level) && { level: last.level }),
    };
  }

  /** @param {Way} way */
  #isChosen(way) {
    const { features } = this;
    /** @param {Way} way */
    const outline = ({ speed, options, players = features.players[0], minutes = 0, increment = 0 }) =>
      JSON.stringify([speed, changedOptions(features, options), players, minutes, increment]);
    return outline(this.terms) === outline({ speed: this.terms.speed, ...way });
  }

  /** @param {string} name */
  #wayLabel(name) {
    const { game, features } = this;
    const way = this.ways[name];
    const pace = (way.speed || way.minutes) && paceOf(features, way);
    const about = game.t.has(`way.${name}.about`) ? game.t(`way.${name}.about`) : pace;
    return [game.t(`way.${name}`), about && h("small", {}, about)];
  }

  async #drawFields() {
    if (!this.fold.open) return redraw(this.#fields);
    await loaded(import("./term_fields.js")).then(({ termFields }) => redraw(this.#fields, termFields(this)), report);
  }
}
