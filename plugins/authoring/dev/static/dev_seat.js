// The board at one seat of the author's table. This runs in the real page, as a game's own lobby does.

import { h, now, redraw, toast } from "/web/kit.js";

/** @import { AnyView, LobbyPage, StageUpdate } from "/web/kit.js" */
/** @import { Action, Picture, Seat } from "./dev.js" */

const POLL_MS = 400;
const ON_TURN = "turn";

/** @param {HTMLElement} root @param {LobbyPage<{seat: string}>} page */
export async function mount(root, page) {
  const choice = document.createElement("select");
  const parent = h("div");
  /** @type {Picture} */
  let picture;
  /** @type {Seat | undefined} */
  let seat;
  /** @type {{position: number | null, ending: AbortController, shown: ReturnType<LobbyPage["showStage"]>} | undefined} */
  let stage;
  let requests = Promise.resolve(true);

  /** One at a time, so that an older picture never replaces a newer one. @param {() => Promise<boolean>} request */
  const inOrder = (request) => (requests = requests.then(request, request));

  /** @param {number | null} position @param {Action} action */
  async function play(position, action) {
    const body = JSON.stringify({ type: "act", position, action });
    const response = await fetch("/play", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const answer = await response.json();
    if (response.ok) await draw(answer);
    else toast(answer.description.replace(/^Refused: (\w+)$/, (_ = "", reason = "") => page.t(`refusal.${reason}`)));
    return response.ok;
  }

  /** @param {Picture} next */
  async function draw(next) {
    picture = next;
    const { table } = picture;
    if (!table) return;
    if (!choice.length) offerSeats(choice, table.seats, page.store.get("seat") ?? ON_TURN);
    seat = chosenSeat(table.seats, choice.value, seat?.position);
    const { position, view } = seat;
    if (!view.value) return;
    // A board is made for one viewer, so another seat gets a new one.
    if (stage?.position !== position) {
      stage?.ending.abort();
      redraw(parent);
      /** @param {Action} action */
      const act = (action) => inOrder(() => play(position, action));
      const ending = new AbortController();
      const actions = async () => seat?.actions.value ?? [];
      stage = { position, ending, shown: page.showStage(parent, { act, actions, signal: ending.signal }) };
    }
    const players = table.seats.flatMap(({ position, out }) =>
      position ? [[position, { name: `Position ${position}`, out }]] : [],
    );
    (await stage.shown)({
      view: atThisMoment(/** @type {AnyView} */ (view.value), table.now),
      position,
      players: Object.fromEntries(players),
      result: /** @type {StageUpdate["result"]} */ (table.result),
      events: /** @type {StageUpdate["events"]} */ (table.log.at(-1)?.events.value),
    });
  }

  async function catchUp() {
    const response = await fetch(`/table?revision=${picture?.revision}`).catch(() => null);
    if (response?.status === 200) await draw(await response.json());
    return true;
  }

  async function poll() {
    await inOrder(catchUp).catch(reportError);
    if (!page.signal.aborted) setTimeout(poll, POLL_MS);
  }

  choice.ariaLabel = "Seat";
  choice.onchange = () => {
    page.store.set("seat", choice.value);
    draw(picture);
  };
  root.classList.add("at-table");
  redraw(root, h("div", { class: "table-bar" }, h("label", { class: "field" }, choice)), parent);
  await poll();
}

/** @param {HTMLSelectElement} choice @param {Seat[]} seats @param {string} chosen */
function offerSeats(choice, seats, chosen) {
  const offers = seats.map(({ position }) => [position ? `Position ${position}` : "Spectator", String(position)]);
  for (const [label, value] of [["Whoever is on turn", ON_TURN], ...offers])
    choice.add(new Option(label, value, false, value === chosen));
}

/** While nobody is on turn, the last seat stays. @param {Seat[]} seats @param {string} chosen @param {number | null} [last] */
function chosenSeat(seats, chosen, last) {
  const wanted = seats.find((seat) => (chosen === ON_TURN ? seat.on_turn : String(seat.position) === chosen));
  return wanted ?? seats.find((seat) => seat.position === last) ?? seats[0];
}

/** The table's clock stands still, so its times are moved to the page's. @param {AnyView} view @param {number} tableNow */
function atThisMoment(view, tableNow) {
  const moved = { ...view };
  for (const name of ["deadline_at", "turn_started_at"]) {
    const at = view[name];
    if (typeof at === "string") moved[name] = new Date(Date.parse(at) - tableNow + now()).toISOString();
  }
  return moved;
}
