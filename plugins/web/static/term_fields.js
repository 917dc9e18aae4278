// The fields that the opening dialog folds away. Those for a game's options are made from their JSON Schema.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { optionLabel, schemaOf, valueLabel } from "./terms.js";
import { choice } from "./widgets.js";

/** @import { Child, EventOn } from "/web/kit.js" */
/** @import { Level } from "./seating.js" */
/** @import { ChosenTerms, TermsForm } from "./terms_form.js" */
/** @import { Schema } from "./terms.js" */

export const words = {
  "terms.minutes": ["Minutes for each side", "Kişi başı dakika"],
  "terms.seconds": ["Seconds added after each move", "Hamle başına eklenen saniye"],
  "terms.draw_offers": ["Allow draw offers", "Beraberlik önerilebilsin"],
  "terms.takebacks": ["Allow takebacks", "Hamle geri alınabilsin"],
  "terms.unranked": ["Not in ranked games or quick matches.", "Dereceli oyunlarda ve hızlı eşleşmede geçmez."],
  "terms.first": ["Who goes first", "Kim başlasın"],
  "terms.first.lot": ["By lot", "Kurayla"],
  "terms.first.me": ["Me", "Ben"],
  "terms.first.other": ["The next player", "Sonraki oyuncu"],
  "terms.level": ["How well the bots play", "Botların gücü"],
  "terms.not_json": ["Write this value as JSON.", "Bu değeri JSON olarak yaz."],
};
addWords(words);

/** @param {TermsForm} form */
export function termFields(form) {
  const { game, features, terms } = form;
  /**
   * @template {keyof ChosenTerms} Name
   * @param {Name} name @returns {(value: ChosenTerms[Name]) => void}
   */
  const set = (name) => (value) => form.change({ [name]: value });
  const counts = features.players.map((count) => /** @type {const} */ ([count, count]));
  const usualMinutes = Math.round(features.speeds[terms.speed] / 60);

  /** @param {string} name */
  function option(name) {
    const schema = must(schemaOf(features, name));
    const about = game.t.has(`option.${name}.about`) ? game.t(`option.${name}.about`) : schema.description;
    /** @param {unknown} value */
    const setOption = (value) => {
      const { [name]: _dropped, ...others } = terms.options;
      form.change({ options: value === undefined ? others : { ...others, [name]: value } });
    };
    /** @param {unknown} value */
    const label = (value) => valueLabel(game, name, value);
    const input = control(`options.${name}`, schema, terms.options[name] ?? schema.default, setOption, label);
    return row(optionLabel(game, name, schema), input, about);
  }

  return [
    counts.length > 1 &&
      choice(t("terms.players"), "players", counts, terms.players ?? counts[0][0], ({ target }) =>
        set("players")(Number(target.value)),
      ),
    Object.keys(features.options.properties).map(option),
    features.clock === "bank" && [
      row(
        t("terms.minutes"),
        number(
          "minutes",
          { type: "integer", minimum: 1, maximum: 180, default: usualMinutes },
          terms.minutes,
          set("minutes"),
        ),
      ),
      row(
        t("terms.seconds"),
        number(
          "increment",
          { type: "integer", minimum: 0, maximum: 60, default: 0 },
          terms.increment,
          set("increment"),
        ),
      ),
    ],
    features.draw_offers && row(t("terms.draw_offers"), checkbox("draw_offers", terms.draw_offers, set("draw_offers"))),
    features.takebacks &&
      row(t("terms.takebacks"), checkbox("takebacks", terms.takebacks, set("takebacks")), t("terms.unranked")),
    features.first && firstChoice(form),
    levelChoice(features.bot_levels, terms.level, set("level")),
  ];
}

/**
 * The opener always gets the first position. A game can reword the choice, as that of a colour.
 * @param {TermsForm} form
 */
function firstChoice(form) {
  const { game, features, terms } = form;
  const [me, other] = features.positions;
  /** @type {Record<string, number | undefined>} */
  const positions = { lot: undefined, me, other };
  /** @param {unknown} name */
  const label = (name) => game.t(`terms.first.${name}`);
  const names = Object.keys(positions);
  const chosen = names.find((name) => positions[name] === terms.first);
  const input = control(
    "first",
    { enum: names },
    chosen,
    (name) => form.change({ first: positions[String(name)] }),
    label,
  );
  return row(game.t("terms.first"), input, t("terms.unranked"));
}

/** @param {Level[]} levels @param {Level | undefined} chosen @param {(level: Level) => void} set */
export function levelChoice(levels, chosen, set) {
  const options = levels.map((level) => /** @type {const} */ ([level, t(`level.${level}`)]));
  return (
    levels.length > 1 &&
    choice(t("terms.level"), "level", options, chosen ?? "normal", ({ target }) =>
      set(/** @type {Level} */ (target.value)),
    )
  );
}

/** @param {string} label @param {Child} input @param {string} [about] */
const row = (label, input, about) =>
  h("label", { class: "term-field" }, h("span", {}, label, about && h("small", {}, about)), input);

/**
 * @param {string} name @param {Schema} schema @param {unknown} value @param {(value: unknown) => void} set
 * @param {(value: unknown) => string} label
 */
function control(name, schema, value, set, label) {
  const { enum: values } = schema;
  if (values) {
    const options = values.map((each) => h("option", { selected: each === value }, label(each)));
    return h("select", { name, onchange: ({ target }) => set(values[target.selectedIndex]) }, options);
  }
  if (schema.type === "boolean") return checkbox(name, value, set);
  if (schema.type === "integer" || schema.type === "number") return number(name, schema, value, set);
  if (schema.type !== "string") return json(name, value, set);
  const limits = { minlength: schema.minLength, maxlength: schema.maxLength };
  return h("input", {
    name,
    value,
    ...limits,
    /** @param {EventOn<HTMLInputElement>} event */ oninput: ({ target }) => set(target.value),
  });
}

/** @param {string} name @param {unknown} value @param {(checked: boolean) => void} set */
const checkbox = (name, value, set) =>
  h("input", { type: "checkbox", name, checked: Boolean(value), onchange: ({ target }) => set(target.checked) });

/**
 * An empty field means the default. A value out of range is left for the browser to refuse.
 * @param {string} name @param {Schema} schema @param {unknown} value @param {(value: number | undefined) => void} set
 */
function number(name, schema, value, set) {
  const whole = schema.type === "integer";
  const margin = whole ? 1 : 0;
  /** @param {number | undefined} inclusive @param {number | undefined} exclusive @param {number} inward */
  const limit = (inclusive, exclusive, inward) => inclusive ?? (exclusive === undefined ? null : exclusive + inward);
  return h("input", {
    type: "number",
    name,
    value,
    placeholder: schema.default,
    min: limit(schema.minimum, schema.exclusiveMinimum, margin),
    max: limit(schema.maximum, schema.exclusiveMaximum, -margin),
    step: whole ? 1 : "any",
    oninput: ({ target }) => target.validity.valid && set(target.value ? target.valueAsNumber : undefined),
  });
}

/** @param {string} name @param {unknown} value @param {(value: unknown) => void} set */
function json(name, value, set) {
  /** @param {EventOn<HTMLInputElement>} on */
  function oninput({ target }) {
    try {
      set(target.value ? JSON.parse(target.value) : undefined);
      target.setCustomValidity("");
    } catch {
      target.setCustomValidity(t("terms.not_json"));
    }
  }
  return h("input", { name, value: JSON.stringify(value), oninput });
}
