// A game's board, under the line that says whose turn it is or how the game ended.
// Tables, plugins' screens and games' own lobbies all show their games through this.

import { loaded } from "./api.js";
import { keepFitted } from "./board_fit.js";
import { ignoreDoubleTaps, moveFocusByArrow } from "./board_input.js";
import { h, redraw, redrawer } from "./dom.js";
import { must } from "./must.js";
import { Plate } from "./plate.js";
import { applyRecordStyles, applyStyles, loadWithWords } from "./site.js";
import { stageTools, toolButton } from "./stage_tools.js";
import { memoryStore, scopedStore } from "./storage.js";
import { setTitle } from "./title.js";
import { clearToast, placeToast } from "./toast.js";
import { TurnEnd } from "./turn_end.js";
import { cause, isAmong, namesAt, verdict } from "./verdicts.js";
import { screenWaker } from "./wake_lock.js";

/** @import { AnyView, Api, BoardModule, BoardState, Child, Falsy, Mount, Reading, StageOptions, StageUpdate, Translate } from "/web/kit.js" */
/** @import { PlateParts } from "./plate.js" */
/** @import { Game } from "./site.js" */
/** @import { Records } from "./stage_tools.js" */

/** @typedef {BoardState & Pick<StageUpdate, "paused" | "step"> & {handResult: Api.Result | null}} StageState */
/** @typedef {{key: unknown, content: () => Child}} LastingNotice */
/** @typedef {(notice: NoticeLine, state: StageState, before: StageState | undefined, dropped: boolean) => void} Explain */

/**
 * What only a table adds to a stage.
 * @typedef {{plateParts?: PlateParts, buttons?: Child, explain?: Explain}} LiveParts
 */

/** @param {AnyView} view */
const matchOf = (view) => (view.match?.sheet ? view.match : null);

/** The line beside the status. A lasting notice hides a passing one, which goes with the next click on the board or the next hand. */
export class NoticeLine {
  element = h("div", { class: "table-notice", role: "status" });
  /** @type {string | null} */
  passing = null;
  /** @type {LastingNotice | null} */
  #lasting = null;
  #draw = redrawer(this.element);

  /** @param {string | Falsy} text */
  say(text) {
    this.passing = text || null;
    this.hold(this.#lasting);
  }

  /**
   * `lasting` is `{key, content()}`, or null. It is drawn again only when its key changes.
   * @param {LastingNotice | null} lasting
   */
  hold(lasting) {
    this.#lasting = lasting;
    this.#draw(lasting?.key ?? this.passing, lasting?.content ?? (() => this.passing));
    placeToast();
  }
}

/**
 * Resolves to `update(state)`, which returns the state as drawn. With no `act`, nothing can be played.
 * It all ends with `signal`.
 * @param {HTMLElement} root @param {Game} game @param {StageOptions & {signal: AbortSignal}} options
 * @param {Records & LiveParts} [records] @returns {Promise<(update: StageUpdate) => StageState | undefined>}
 */
export async function showStage(root, game, options, { history, summary, ...live } = {}) {
  const { act, actions, store = memoryStore(), signal } = options;
  /** @type {() => Promise<BoardModule>} */
  const loadBoard = game.module.board ?? (() => import("./generic.js"));
  const [module] = await Promise.all([loadWithWords(game, loadBoard), applyStyles(game, signal)]);
  if (signal.aborted) return () => undefined;
  const { t } = game;
  const headline = h("strong");
  const hint = h("span");
  const notice = new NoticeLine();
  const tools = stageTools(game, { history, summary }, signal);
  const strip = h("div", { class: "table-tools" });
  const area = h("div", { class: "board-area" });
  const felt = h("div", { class: "felt" }, area);
  const stage = h(
    "section",
    { class: "stage" },
    h("div", { class: "status-line" }, h("p", { class: "status", role: "status" }, headline, hint), notice.element),
    felt,
    strip,
    tools.side,
  );
  const noteMove = ignoreDoubleTaps(signal);
  /** @type {Map<number, Plate>} */
  const plates = new Map();
  const keepAwake = screenWaker(signal);
  /** @type {StageState} */
  let state;
  /** @type {{hand?: number, life: AbortController, turnEnd: TurnEnd, draw: ReturnType<Mount>} | undefined} */
  let mounted;

  /** @param {number} position @param {...Child} details */
  function plate(position, ...details) {
    if (!plates.has(position)) plates.set(position, new Plate(position, live.plateParts));
    const made = plates.get(position);
    redraw(must(made).details, details);
    must(made).update(state, clockOf(position), t);
    return must(made).element;
  }

  /** @param {number} position @returns {Reading | null} */
  function clockOf(position) {
    const { view, turn, at, paused } = state;
    const usual = () =>
      at == null && view.deadline_at && turn.includes(position) ? { until: Date.parse(view.deadline_at) } : null;
    const reading = module.clock ? module.clock(view, position) : usual();
    if (!reading?.until) return reading;
    // The view of a paused game does not say when its clock stopped.
    return paused || state.handResult ? null : at == null ? reading : { left: reading.until - at };
  }

  /**
   * A board knows one hand, so each hand of a match gets a new one.
   * @param {number | undefined} hand
   */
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
    keepFitted(felt, board, life.signal);
    // The notice goes on the click and not on the press, so that nothing shifts under a finger.
    board.addEventListener("click", () => notice.say(null));
    const draw = module.mount(board, {
      kind: game.kind,
      t,
      store: hand ? scopedStore(store, "@hand", hand) : store,
      signal: life.signal,
      plate,
      hint: (text) => state.handResult || hint.replaceChildren(text || ""),
      tool: (label, icon, onclick) => void strip.prepend(toolButton(label, icon, onclick)),
      onTurnEnd: (listener) => turnEnd.listen(listener),
      async act(action) {
        noteMove();
        clearToast();
        notice.say(null);
        return act ? act(action) : false;
      },
      pastEvents: tools.pastEvents,
      actions: async () => (actions && state.myTurn ? actions() : []),
    });
    mounted = { hand, life, turnEnd, draw };
  }

  async function showMatchResult() {
    const [{ drawMatchResult }] = await Promise.all([loaded(import("./match_result.js")), applyRecordStyles()]);
    if (!signal.aborted) drawMatchResult(area, state, t);
  }

  redraw(root, stage);

  return ({ position = null, result = null, at = null, events = [], sides = [], ...rest }) => {
    if (signal.aborted) return;
    const { view, players } = rest;
    const match = matchOf(view);
    const handResult = match?.sheet[match.hand - 1]?.result ?? result;
    const turn = handResult ? [] : [(module.turn ? module.turn(view) : view.turn) ?? []].flat();
    const seated = Boolean(act) && position !== null && !players[position]?.out;
    const myTurn = seated && isAmong(turn, position);
    const before = state;
    state = { ...rest, position, result, handResult, at, events, sides, turn, myTurn, playing: seated && !handResult };
    keepAwake(seated && !result);
    const dropped = mounted?.turnEnd.check(before, state) ?? false;
    if (dropped || result) notice.say(!result && t("turn.dropped"));
    else if (before && matchOf(before.view)?.hand !== match?.hand) notice.say(null);
    live.explain?.(notice, state, before, dropped);
    stage.dataset.state = result ? "ended" : handResult ? "between" : myTurn ? "mine" : "theirs";
    placeToast();
    const [text, detail] = statusOf(state, t);
    if (headline.textContent !== text) headline.textContent = text;
    hint.textContent = detail;
    setTitle(`${myTurn ? `● ${t("turn.mine")} · ` : ""}${t("title")}`);
    if (!mounted || mounted.hand !== match?.hand) mountBoard(match?.hand);
    for (const [seat, made] of plates) made.update(state, clockOf(seat), t);
    tools.update(state);
    must(mounted).draw({ ...state, result: handResult });
    if (match && (result || before?.result)) showMatchResult();
    return state;
  };
}

/**
 * The headline, and the words beside it.
 * @param {StageState} state @param {Translate} t
 */
function statusOf(state, t) {
  const { view, result, handResult, turn, myTurn, players, position } = state;
  if (result) return [verdict({ result, position, players }, t), cause({ result }, t)];
  if (handResult) {
    const names = namesAt(players, handResult.winners ?? []);
    const key = isAmong(handResult.winners, position) ? "hand.won" : names ? "hand.winners" : "hand.over";
    return [t(key, { names, hand: view.match?.hand }), cause({ result: handResult }, t)];
  }
  if (state.paused) return [t("status.paused"), ""];
  if (myTurn) return [t("turn.mine"), ""];
  return [
    t(turn.length > 1 ? "turn.several" : turn.length ? "turn.theirs" : "turn.nobody", {
      names: namesAt(players, turn),
    }),
    "",
  ];
}
