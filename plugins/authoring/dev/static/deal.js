// The form for a new deal: the player count, the game's options and the seed.

import { h } from "./elements.js";

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {unknown[]} [enum]
 * @property {string} [$ref]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */

/**
 * @typedef {object} Dealing
 * @property {{players: number[], options: {properties: Record<string, Schema>, $defs?: Record<string, Schema>}}} declared
 * @property {{seed: number, players: number | null, options: Record<string, unknown>}} deal
 */

let drawn = "";

/** @param {HTMLFormElement} form @param {Dealing} dealing @param {(deal: object) => unknown} send */
export function drawDeal(form, { declared, deal }, send) {
  // A move must not wipe out what is being typed here.
  const text = JSON.stringify([declared, deal]);
  if (drawn === text) return;
  drawn = text;
  const { properties, $defs } = declared.options;
  const options = Object.entries(properties).map(([name, schema]) => {
    const whole = { ...$defs?.[schema.$ref?.split("/").pop() ?? ""], ...schema };
    return field(name, whole, name in deal.options ? deal.options[name] : whole.default);
  });
  const players = declared.players.length > 1 ? field("Players", { enum: declared.players }, deal.players) : null;
  const seed = field("Seed", { type: "integer" }, deal.seed);
  form.replaceChildren(...[players, ...options, seed].flatMap((each) => each?.label ?? []), h("button", {}, "Deal"));
  form.onsubmit = (event) => {
    event.preventDefault();
    // An option that was left alone is not sent, since its default can depend on the others.
    const changed = options.filter(({ name, read, first }) => name in deal.options || JSON.stringify(read()) !== first);
    const chosen = Object.fromEntries(changed.map(({ name, read }) => [name, read()]));
    send({ seed: seed.read(), players: players?.read() ?? null, options: chosen });
  };
}

/** @param {string} name @param {Schema} schema @param {unknown} value */
function field(name, schema, value) {
  const [input, read] = control(schema, value);
  return { name, read, first: JSON.stringify(value), label: h("label", { title: schema.description }, name, input) };
}

/** @param {Schema} schema @param {unknown} value @returns {[HTMLElement, () => unknown]} */
function control(schema, value) {
  const { enum: values } = schema;
  if (values) {
    const input = h(
      "select",
      {},
      values.map((each) => h("option", { selected: each === value }, String(each))),
    );
    return [input, () => values[input.selectedIndex]];
  }
  if (schema.type === "boolean") {
    const input = h("input", { type: "checkbox", checked: value });
    return [input, () => input.checked];
  }
  if (schema.type === "integer") {
    const input = h("input", { type: "number", required: true, min: schema.minimum, max: schema.maximum, value });
    return [input, () => input.valueAsNumber];
  }
  const input = h("input", { size: 12, value: JSON.stringify(value) });
  return [input, () => parsed(input.value)];
}

/**
 * Text that is not JSON goes as a string, and the server says what is wrong with it.
 * @param {string} text @returns {unknown}
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
