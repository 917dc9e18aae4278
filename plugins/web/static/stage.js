// A game's board, under the line that says whose turn it is or how the game ended.
// Tables, plugins' screens and games' own lobbies all show their games through this.

import { keepFitted } from "./board_fit.js";
import { ignoreDoubleTaps, moveFocusByArrow } from "./board_input.js";
import { h, redraw, svg } from "./dom.js";
import { listed } from "./language.js";
import { Plate } from "./plate.js";
import { memoryStore } from "./storage.js";
import { applyStyles } from "./site.js";
import { TurnEnd } from "./turn_end.js";
import { screenWaker } from "./wake_lock.js";

const turnOf = (view) => view.turn;

/** Resolves to `update(state)`. With no `act`, nothing can be played. It all ends with `signal`. */
export async function showStage(root, game, { act, actions, store = memoryStore(), plateParts, signal }) {
  const [module] = await Promise.all([
    game.module.board?.() ?? import("./generic.js"),
    applyStyles(game, signal),
  ]);
  if (signal.aborted) return () => {};
  const { t } = game;
  const headline = h("strong");
  const hint = h("span");
  const notice = h("div", { class: "table-notice", role: "status" });
  const tools = h("div", { class: "table-tools" });
  const board = h("div", { class: "board", "data-game": game.kind, tabindex: -1, onkeydown: moveFocusByArrow });
  const area = h("div", { class: "felt" }, board);
  const stage = h(
    "section",
    { class: "stage" },
    h("div", { class: "status-line" }, h("p", { class: "status", role: "status" }, headline, hint), notice),
    area,
    tools,
  );
  const turnEnd = new TurnEnd(board, signal);
  const noteMove = ignoreDoubleTaps(signal);
  const plates = new Map();
  const keepAwake = screenWaker(signal);
  let state;

  function plate(position, ...details) {
    if (!plates.has(position)) plates.set(position, new Plate(position, plateParts));
    const made = plates.get(position);
    redraw(made.details, details);
    if (state) made.update(state, clockOf(position), t);
    return made.element;
  }

  function clockOf(position) {
    const { view, turn, at } = state;
    if (!module.clock)
      return at == null && view.deadline_at && turn.includes(position)
        ? { until: Date.parse(view.deadline_at) }
        : null;
    const reading = module.clock(view, position);
    return at != null && reading?.until ? { left: reading.until - at } : reading;
  }

  redraw(root, stage);
  keepFitted(area, board, signal);
  // The notice goes on the click and not on the press, so that nothing shifts under a finger.
  board.addEventListener("click", () => redraw(notice));
  const draw = module.mount(board, {
    kind: game.kind,
    t,
    store,
    signal,
    plate,
    hint: (text) => state?.result || (hint.textContent = text ?? ""),
    tool: (label, icon, onclick) => void tools.append(toolButton(label, icon, onclick)),
    onTurnEnd: (listener) => turnEnd.listen(listener),
    async act(action) {
      noteMove();
      redraw(notice);
      return act ? act(action) : false;
    },
    actions: async () => (actions && state.myTurn ? actions() : []),
  });

  return ({ view, position = null, players, result = null, at = null }) => {
    if (signal.aborted) return;
    const turn = result ? [] : [(module.turn ?? turnOf)(view) ?? []].flat();
    const myTurn = Boolean(act) && turn.includes(position);
    const before = state;
    state = {
      view,
      position,
      players,
      result,
      at,
      turn,
      myTurn,
      playing: Boolean(act) && position !== null && !result,
    };
    keepAwake(state.playing);
    const dropped = turnEnd.check(before, state);
    if (dropped || result) redraw(notice, !result && t("turn.dropped"));
    stage.dataset.state = result ? "ended" : myTurn ? "mine" : "theirs";
    const text = result ? verdict(state, t) : turnLine(state, t);
    if (headline.textContent !== text) headline.textContent = text;
    hint.textContent = result ? cause(state, t) : "";
    document.title = `${myTurn ? `● ${t("turn.mine")} · ` : ""}${t("title")} · Oyunhane`;
    for (const [seat, made] of plates) made.update(state, clockOf(seat), t);
    draw(state);
  };
}

const toolButton = (label, icon, onclick) =>
  h(
    "button",
    { type: "button", class: "button", "aria-label": label, title: label, onclick },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icon })),
  );

const nameAt = (players, position, t) => players[position]?.name ?? t("someone");

function turnLine({ turn, myTurn, players }, t) {
  if (myTurn) return t("turn.mine");
  const names = listed(turn.map((position) => nameAt(players, position, t)));
  return turn.length ? t(turn.length > 1 ? "turn.several" : "turn.theirs", { names }) : t("turn.nobody");
}

export function verdict({ result, position, players }, t) {
  if (result.kind === "win") {
    const names = listed(result.winners.map((winner) => nameAt(players, winner, t)));
    return t(result.winners.includes(position) ? "verdict.won" : "verdict.winners", { names });
  }
  if (result.kind !== "forfeit") return t(`verdict.${result.kind}`);
  return t(result.loser === position ? "verdict.forfeited" : "verdict.forfeit", {
    name: nameAt(players, result.loser, t),
  });
}

export const cause = ({ result }, t) =>
  [t(`result.${result.reason}`), result.finish && t(`finish.${result.finish}`)].filter(Boolean).join(" · ");
