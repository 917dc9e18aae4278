// Draws the picture that the server sends, and asks it for the next one.

import { drawDeal } from "./deal.js";
import { h, json, reading } from "./elements.js";

/** @import { Dealing } from "./deal.js" */
/** @import { Reading } from "./elements.js" */

/** @typedef {{type: string}} Action */
/** @typedef {{type: "act", position: number, action: Action} | {type: "leave", position: number} | {type: "expire"}} Move */
/** @typedef {{key: string, position?: number | null, values?: object}} GameEvent */
/** @typedef {{move: Move | null, events: Reading<GameEvent[]>}} Entry */

/**
 * @typedef {object} Seat
 * @property {number | null} position
 * @property {boolean} on_turn
 * @property {boolean} out
 * @property {Reading<unknown>} view
 * @property {Reading<Action[]>} actions
 */

/** @typedef {{result: object | null, seats: Seat[], state: Reading<unknown>, log: Entry[], now: number}} Table */
/** @typedef {Dealing & {kind: string, revision: string, board: string, error: string | null, loaded: boolean, table: Table | null}} Picture */

const POLL_MS = 400;
const MAX_ACTIONS_SHOWN = 200;
/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => document.querySelector(selector);
/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (find(`#${id}`));
// What was typed at each seat. It outlives a redraw, so that an action can be tried again after a save.
/** @type {Record<number, string>} */
const typed = {};
let revision = "";
let requests = Promise.resolve();

/**
 * One request at a time, so that an older picture never replaces a newer one.
 * @param {() => string} path @param {object} [body]
 */
function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  requests = requests
    .then(async () => {
      const response = await fetch(path(), body && post).catch(() => null);
      if (!response) {
        revision = "";
        part("error").textContent = "oyunhane dev has stopped. Start it again, and this page carries on.";
      } else if (response.status === 200) draw(await response.json());
      else if (!response.ok) part("refusal").textContent = (await response.json()).description;
    })
    .catch(reportError);
  return requests;
}

/** @param {string} path @param {object} body */
const send = (path, body) => request(() => path, body);
/** @param {object} step */
const play = (step) => send("/play", step);
/** @param {string} label @param {() => unknown} onclick @param {boolean} [disabled] */
const button = (label, onclick, disabled = false) => h("button", { type: "button", onclick, disabled }, label);

/** @param {Picture} picture */
function draw(picture) {
  const { kind, error, loaded, table } = picture;
  const focused = document.activeElement
    ?.closest("[data-seat] input")
    ?.closest("[data-seat]")
    ?.getAttribute("data-seat");
  revision = picture.revision;
  document.title = /** @type {HTMLElement} */ (find("h1")).textContent = `${kind} · oyunhane dev`;
  part("error").textContent = error ?? "";
  part("refusal").textContent = "";
  /** @type {HTMLElement} */ (find("main")).inert = !loaded;
  drawDeal(/** @type {HTMLFormElement} */ (part("deal")), picture, (deal) => send("/deal", deal));
  const running = loaded && table !== null && !table.result;
  part("controls").replaceChildren(
    h("code", { id: "result" }, table?.result ? JSON.stringify(table.result) : ""),
    button("Undo", () => send("/undo", {}), !loaded || (table?.log.length ?? 0) < 2),
    button("Run out the clock", () => play({ type: "expire" }), !running),
  );
  const address = `/board?${picture.board}#/lobby/${kind}`;
  if (picture.board && part("board").getAttribute("src") !== address) part("board").setAttribute("src", address);
  part("seats").replaceChildren(...(table?.seats ?? []).map((each) => seat(each, running)));
  part("state").replaceChildren(table ? reading(table.state) : "");
  part("log").replaceChildren(...(table?.log ?? []).map(entry).reverse());
  if (focused) find(`[data-seat="${focused}"] input`)?.focus();
}

/** @param {Seat} seat @param {boolean} running */
function seat({ position, on_turn: onTurn, out, view, actions }, running) {
  const name = position === null ? "Spectator" : `Position ${position}`;
  const seated = position !== null && running && !out;
  /** @param {Action} action */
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
    h(
      "div",
      { class: "row actions" },
      reading(actions, (all) => all.slice(0, MAX_ACTIONS_SHOWN).map(listed)),
    ),
    seated && typedAction(position),
  );
}

/** @param {number} position */
function typedAction(position) {
  const input = h("input", {
    "aria-label": "An action as JSON",
    placeholder: '{"type": "resign"}',
    value: typed[position],
    oninput: () => (typed[position] = input.value),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    try {
      play({ type: "act", position, action: JSON.parse(input.value) });
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      part("refusal").textContent = `That is not JSON: ${message}`;
    }
  };
  return h("form", { class: "row typed", onsubmit }, input, h("button", {}, "Send"));
}

/** @param {Move | null} move */
function headingOf(move) {
  if (!move) return "The deal";
  if (move.type === "act") return `${move.position}: ${brief(move.action)}`;
  return move.type === "leave" ? `${move.position} leaves` : "The clock runs out";
}

/** @param {Entry} entry @param {number} number */
function entry({ move, events }, number) {
  /** @param {GameEvent} event */
  const told = ({ key, position, values }) =>
    h("pre", {}, [key, position, Object.keys(values ?? {}).length ? json(values) : null].filter(Boolean).join(" "));
  const heading = h("b", {}, headingOf(move));
  return h(
    "li",
    { value: number },
    heading,
    reading(events, (all) => all.map(told)),
  );
}

/** @param {Action} action */
function brief({ type, ...fields }) {
  return [type, ...Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`)].join(" ");
}

async function poll() {
  await request(() => `/table?revision=${revision}`);
  setTimeout(poll, POLL_MS);
}

poll();
