// A game's board, under the line that says whose turn it is or how the game ended.
// Tables, plugins' screens and games' own lobbies all show their games through this.

import { keepFitted } from "./board_fit.js";
import { ignoreDoubleTaps, moveFocusByArrow } from "./board_input.js";
import { h, redraw, redrawer } from "./dom.js";
import { Plate } from "./plate.js";
import { applyStyles, loadWithWords } from "./site.js";
import { stageTools, toolButton } from "./stage_tools.js";
import { memoryStore, scopedStore } from "./storage.js";
import { setTitle } from "./title.js";
import { TurnEnd } from "./turn_end.js";
import { cause, namesAt, verdict } from "./verdicts.js";
import { screenWaker } from "./wake_lock.js";

const turnOf = (view) => view.turn;
const matchOf = (view) => (view.match?.sheet ? view.match : null);

/** The line beside the status. A lasting notice hides a passing one, which goes with the next click on the board or the next hand. */
class NoticeLine {
  element = h("div", { class: "table-notice", role: "status" });
  passing = null;
  #lasting = null;
  #draw = redrawer(this.element);

  say(text) {
    this.passing = text || null;
    this.hold(this.#lasting);
  }

  /** `lasting` is `{key, content()}`, or null. It is drawn again only when its key changes. */
  hold(lasting) {
    this.#lasting = lasting;
    this.#draw(lasting?.key ?? this.passing, lasting?.content ?? (() => this.passing));
  }
}

/**
 * Resolves to `update(state)`, which returns the state as drawn. With no `act`, nothing can be played.
 * It all ends with `signal`. `live` is what only a table adds: `plateParts`, `buttons`, and `explain(notice, state, before, dropped)`.
 */
export async function showStage(root, game, options, { history, summary, ...live } = {}) {
  const { act, actions, store = memoryStore(), signal } = options;
  const [module] = await Promise.all([
    loadWithWords(game, game.module.board ?? (() => import("./generic.js"))),
    applyStyles(game, signal),
  ]);
  if (signal.aborted) return () => {};
  const { t } = game;
  const headline = h("strong");
  const hint = h("span");
  const notice = new NoticeLine();
  const tools = stageTools(game, { history, summary }, signal);
  const strip = h("div", { class: "table-tools" });
  const area = h("div", { class: "felt" });
  const stage = h(
    "section",
    { class: "stage" },
    h("div", { class: "status-line" }, h("p", { class: "status", role: "status" }, headline, hint), notice.element),
    area,
    strip,
    tools.side,
  );
  const noteMove = ignoreDoubleTaps(signal);
  const plates = new Map();
  const keepAwake = screenWaker(signal);
  let state;
  let mounted;

  function plate(position, ...details) {
    if (!plates.has(position)) plates.set(position, new Plate(position, live.plateParts));
    const made = plates.get(position);
    redraw(made.details, details);
    made.update(state, clockOf(position), t);
    return made.element;
  }

  function clockOf(position) {
    const { view, turn, at, paused } = state;
    const usual = () => (at == null && view.deadline_at && turn.includes(position) ? { until: Date.parse(view.deadline_at) } : null);
    const reading = module.clock ? module.clock(view, position) : usual();
    if (!reading?.until) return reading;
    // The view of a paused game does not say when its clock stopped.
    return paused || state.handResult ? null : at == null ? reading : { left: reading.until - at };
  }

  /** A board knows one hand, so each hand of a match gets a new one. */
  function mountBoard(hand) {
    const hadFocus = area.contains(document.activeElement);
    mounted?.life.abort();
    const life = new AbortController();
    signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
    const board = h("div", { class: "board", "data-game": game.kind, tabindex: -1, onkeydown: moveFocusByArrow });
    const turnEnd = new TurnEnd(board, life.signal);
    redraw(area, board);
    redraw(strip, live.buttons, tools.buttons);
    if (hadFocus) board.focus({ preventScroll: true });
    keepFitted(area, board, life.signal);
    // The notice goes on the click and not on the press, so that nothing shifts under a finger.
    board.addEventListener("click", () => notice.say(null));
    const draw = module.mount(board, {
      kind: game.kind,
      t,
      store: hand ? scopedStore(store, "@hand", hand) : store,
      signal: life.signal,
      plate,
      hint: (text) => state.handResult || (hint.textContent = text ?? ""),
      tool: (label, icon, onclick) => void strip.prepend(toolButton(label, icon, onclick)),
      onTurnEnd: (listener) => turnEnd.listen(listener),
      async act(action) {
        noteMove();
        notice.say(null);
        return act ? act(action) : false;
      },
      actions: async () => (actions && state.myTurn ? actions() : []),
    });
    mounted = { hand, life, turnEnd, draw };
  }

  redraw(root, stage);

  return ({ position = null, result = null, at = null, events = [], sides = [], ...rest }) => {
    if (signal.aborted) return;
    const { view, players } = rest;
    const match = matchOf(view);
    const handResult = match?.sheet[match.hand - 1]?.result ?? result;
    const turn = handResult ? [] : [(module.turn ?? turnOf)(view) ?? []].flat();
    const seated = Boolean(act) && position !== null && !players[position]?.out;
    const myTurn = seated && turn.includes(position);
    const before = state;
    state = { ...rest, position, result, handResult, at, events, sides, turn, myTurn, playing: seated && !handResult };
    keepAwake(seated && !result);
    const dropped = mounted?.turnEnd.check(before, state);
    if (dropped || result) notice.say(!result && t("turn.dropped"));
    else if (before && matchOf(before.view)?.hand !== match?.hand) notice.say(null);
    live.explain?.(notice, state, before, dropped);
    stage.dataset.state = result ? "ended" : handResult ? "between" : myTurn ? "mine" : "theirs";
    const [text, detail] = statusOf(state, t);
    if (headline.textContent !== text) headline.textContent = text;
    hint.textContent = detail;
    setTitle(`${myTurn ? `● ${t("turn.mine")} · ` : ""}${t("title")}`);
    if (!mounted || mounted.hand !== match?.hand) mountBoard(match?.hand);
    for (const [seat, made] of plates) made.update(state, clockOf(seat), t);
    tools.update(state);
    mounted.draw({ ...state, result: handResult });
    return state;
  };
}

/** The headline, and the words beside it. */
function statusOf(state, t) {
  const { view, result, handResult, turn, myTurn, players, position } = state;
  if (result) return [verdict(state, t), cause(state, t)];
  if (handResult) {
    const names = namesAt(players, handResult.winners ?? []);
    const key = handResult.winners?.includes(position) ? "hand.won" : names ? "hand.winners" : "hand.over";
    return [t(key, { names, hand: view.match.hand }), cause({ result: handResult }, t)];
  }
  if (state.paused) return [t("status.paused"), ""];
  if (myTurn) return [t("turn.mine"), ""];
  return [t(turn.length > 1 ? "turn.several" : turn.length ? "turn.theirs" : "turn.nobody", { names: namesAt(players, turn) }), ""];
}
