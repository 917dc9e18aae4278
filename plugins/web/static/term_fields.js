// The fields that the opening dialog folds away. Those for a game's options are made from their JSON Schema.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { optionLabel, schemaOf, valueLabel } from "./terms.js";
import { choice } from "./widgets.js";

export const words = {
  "terms.minutes": ["Minutes for each side", "Kişi başı dakika"],
  "terms.seconds": ["Seconds added after each move", "Hamle başına eklenen saniye"],
  "terms.draw_offers": ["Allow draw offers", "Beraberlik önerilebilsin"],
  "terms.level": ["How well the bots play", "Botların gücü"],
  "terms.not_json": ["Write this value as JSON.", "Bu değeri JSON olarak yaz."],
};
addWords(words);

/** `form` is a `TermsForm`. */
export function termFields(form) {
  const { game, features, terms } = form;
  const set = (name) => (value) => form.change({ [name]: value });
  const counts = features.players.map((count) => [count, count]);
  const usualMinutes = Math.round(features.speeds[terms.speed] / 60);

  function option(name) {
    const schema = schemaOf(features, name);
    const about = game.t.has(`option.${name}.about`) ? game.t(`option.${name}.about`) : schema.description;
    const setOption = (value) => {
      const { [name]: dropped, ...others } = terms.options;
      form.change({ options: value === undefined ? others : { ...others, [name]: value } });
    };
    const label = (value) => valueLabel(game, name, value);
    const input = control(`options.${name}`, schema, terms.options[name] ?? schema.default, setOption, label);
    return row(optionLabel(game, name, schema), input, about);
  }

  return [
    counts.length > 1 &&
      choice(t("terms.players"), "players", counts, terms.players ?? counts[0][0], ({ target }) => set("players")(Number(target.value))),
    Object.keys(features.options.properties).map(option),
    features.clock === "bank" && [
      row(t("terms.minutes"), number("minutes", { type: "integer", minimum: 1, maximum: 180, default: usualMinutes }, terms.minutes, set("minutes"))),
      row(t("terms.seconds"), number("increment", { type: "integer", minimum: 0, maximum: 60, default: 0 }, terms.increment, set("increment"))),
    ],
    features.draw_offers && row(t("terms.draw_offers"), checkbox("draw_offers", terms.draw_offers, set("draw_offers"))),
    levelChoice(features, terms.level, set("level")),
  ];
}

export function levelChoice({ bot_levels: levels = [] }, chosen, set) {
  const options = levels.map((level) => [level, t(`level.${level}`)]);
  return levels.length > 1 && choice(t("terms.level"), "level", options, chosen ?? "normal", ({ target }) => set(target.value));
}

const row = (label, input, about) =>
  h("label", { class: "term-field" }, h("span", {}, label, about && h("small", {}, about)), input);

function control(name, schema, value, set, label) {
  if (schema.enum) {
    const options = schema.enum.map((each) => h("option", { selected: each === value }, label(each)));
    return h("select", { name, onchange: ({ target }) => set(schema.enum[target.selectedIndex]) }, options);
  }
  if (schema.type === "boolean") return checkbox(name, value, set);
  if (schema.type === "integer" || schema.type === "number") return number(name, schema, value, set);
  if (schema.type !== "string") return json(name, value, set);
  const limits = { minlength: schema.minLength, maxlength: schema.maxLength };
  return h("input", { name, value, ...limits, oninput: ({ target }) => set(target.value) });
}

const checkbox = (name, value, set) =>
  h("input", { type: "checkbox", name, checked: Boolean(value), onchange: ({ target }) => set(target.checked) });

/** An empty field means the default. A value out of range is left for the browser to refuse. */
function number(name, schema, value, set) {
  const whole = schema.type === "integer";
  const margin = whole ? 1 : 0;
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

function json(name, value, set) {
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
