// Draws the picture that the server sends, and asks it for the next one.

import { h, json, reading } from "./elements.js";
import { drawDeal } from "./deal.js";

const POLL_MS = 400;
const part = (id) => document.getElementById(id);
// What was typed at each seat. It outlives a redraw, so that an action can be tried again after a save.
const typed = {};
let revision = "";
let requests = Promise.resolve();

/** One request at a time, so that an older picture never replaces a newer one. */
function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  requests = requests.then(async () => {
    const response = await fetch(path(), body && post).catch(() => null);
    if (!response) {
      revision = "";
      part("error").textContent = "oyunhane dev has stopped. Start it again, and this page carries on.";
    } else if (response.status === 200) draw(await response.json());
    else if (!response.ok) part("refusal").textContent = (await response.json()).description;
  }).catch(reportError);
  return requests;
}

const send = (path, body) => request(() => path, body);
const play = (step) => send("/play", step);
const button = (label, onclick, disabled = false) => h("button", { type: "button", onclick, disabled }, label);

function draw(picture) {
  const { kind, error, loaded, table } = picture;
  const focused = document.activeElement.closest("[data-seat] input")?.closest("[data-seat]").dataset.seat;
  revision = picture.revision;
  document.title = document.querySelector("h1").textContent = `${kind} · oyunhane dev`;
  part("error").textContent = error ?? "";
  part("refusal").textContent = "";
  document.querySelector("main").inert = !loaded;
  drawDeal(part("deal"), picture, (deal) => send("/deal", deal));
  const running = loaded && table && !table.result;
  part("controls").replaceChildren(
    h("code", { id: "result" }, table?.result ? JSON.stringify(table.result) : ""),
    button("Undo", () => send("/undo", {}), !loaded || !(table?.log.length > 1)),
    button("Run out the clock", () => play({ type: "expire" }), !running),
  );
  part("seats").replaceChildren(...(table?.seats ?? []).map((each) => seat(each, running)));
  part("state").replaceChildren(table ? reading(table.state) : "");
  part("log").replaceChildren(...(table?.log ?? []).map(entry).reverse());
  if (focused) document.querySelector(`[data-seat="${focused}"] input`)?.focus();
}

function seat({ position, on_turn: onTurn, out, view, actions }, running) {
  const name = position === null ? "Spectator" : `Position ${position}`;
  const seated = position !== null && running && !out;
  const listed = (action) => button(brief(action), () => play({ type: "act", position, action }));
  return h(
    "section",
    { "aria-label": name, "data-seat": position, class: onTurn && "on-turn" },
    h(
      "div",
      { class: "row" },
      h("h2", {}, name, onTurn && ", on turn", out && ", out"),
      onTurn && button("Bot", () => play({ type: "bot", position })),
      seated && button("Leave", () => play({ type: "leave", position })),
    ),
    h("div", { class: "view", tabindex: 0 }, reading(view)),
    h("div", { class: "row actions" }, reading(actions, (all) => all.map(listed))),
    seated && typedAction(position),
  );
}

function typedAction(position) {
  const input = h("input", {
    "aria-label": "An action as JSON",
    placeholder: '{"type": "resign"}',
    value: typed[position],
    oninput: () => (typed[position] = input.value),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    try {
      play({ type: "act", position, action: JSON.parse(input.value) });
    } catch (error) {
      part("refusal").textContent = `That is not JSON: ${error.message}`;
    }
  };
  return h("form", { class: "row typed", onsubmit }, input, h("button", {}, "Send"));
}

function entry({ move, events }, number) {
  const made = {
    act: () => `${move.position}: ${brief(move.action)}`,
    leave: () => `${move.position} leaves`,
    expire: () => "The clock runs out",
  };
  const told = ({ key, position, values }) =>
    h("pre", {}, [key, position, Object.keys(values ?? {}).length ? json(values) : null].filter(Boolean).join(" "));
  const heading = h("b", {}, move ? made[move.type]() : "The deal");
  return h("li", { value: number }, heading, reading(events, (all) => all.map(told)));
}

function brief({ type, ...fields }) {
  return [type, ...Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`)].join(" ");
}

async function poll() {
  await request(() => `/table?revision=${revision}`);
  setTimeout(poll, POLL_MS);
}

poll();
