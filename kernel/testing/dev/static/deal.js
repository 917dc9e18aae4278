// The form for a new deal: the player count, the game's options and the seed.

import { h } from "./elements.js";

let drawn = "";

export function drawDeal(form, { declared, deal }, send) {
  // A move must not wipe out what is being typed here.
  if (drawn === (drawn = JSON.stringify([declared, deal]))) return;
  const { properties, $defs } = declared.options;
  const options = Object.entries(properties).map(([name, schema]) => {
    const whole = { ...$defs?.[schema.$ref?.split("/").pop()], ...schema };
    return field(name, whole, name in deal.options ? deal.options[name] : whole.default);
  });
  const varies = declared.players.length > 1;
  const players = varies && field("Players", { enum: declared.players }, deal.players);
  const seed = field("Seed", { type: "integer" }, deal.seed);
  form.replaceChildren(...[players, ...options, seed].filter(Boolean).map(({ label }) => label), h("button", {}, "Deal"));
  form.onsubmit = (event) => {
    event.preventDefault();
    // An option that was left alone is not sent, since its default can depend on the others.
    const changed = options.filter(({ name, read, first }) => name in deal.options || JSON.stringify(read()) !== first);
    const chosen = Object.fromEntries(changed.map(({ name, read }) => [name, read()]));
    send({ seed: seed.read(), players: varies ? players.read() : null, options: chosen });
  };
}

function field(name, schema, value) {
  const [input, read] = control(schema, value);
  return { name, read, first: JSON.stringify(value), label: h("label", { title: schema.description }, name, input) };
}

function control(schema, value) {
  let input;
  if (schema.enum) {
    input = h("select", {}, schema.enum.map((each) => h("option", { selected: each === value }, String(each))));
    return [input, () => schema.enum[input.selectedIndex]];
  }
  if (schema.type === "boolean") {
    input = h("input", { type: "checkbox", checked: value });
    return [input, () => input.checked];
  }
  if (schema.type === "integer") {
    input = h("input", { type: "number", required: true, min: schema.minimum, max: schema.maximum, value });
    return [input, () => input.valueAsNumber];
  }
  input = h("input", { size: 12, value: JSON.stringify(value) });
  return [input, () => parsed(input.value)];
}

/** Text that is not JSON goes as a string, and the server says what is wrong with it. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
