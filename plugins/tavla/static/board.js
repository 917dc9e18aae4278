import { confirm as ask, find, h, must, redraw } from "/web/kit.js";
import { arrowsOver } from "./arrows.js";
import { askWhich } from "./ask.js";
import { drawDie, RecentRolls } from "./dice.js";
import { disc } from "./disc.js";
import { listenForMoves } from "./input.js";
import { distanceAt, Points } from "./points.js";
import { announce, layOutBoard, nearSide, sideAt } from "./sides.js";
import { BAR, boardOf, diceOf, lastTurn, OFF, pips, Turn, turnOf } from "./steps.js";

/** @import { Api, BoardState, Mount } from "/web/kit.js" */
/** @import { Side } from "./sides.js" */
/** @import { Route, Step } from "./steps.js" */

const FLAG_ICON = "M6 21V4h12l-3 4 3 4H6";

/**
 * Steps as one `[from, to]` for each checker that moved.
 * @param {Step[]} steps
 */
function checkerMoves(steps) {
  /** @type {number[][]} */
  const made = [];
  for (const [from, to] of steps) {
    const earlier = made.find((move) => move[1] === from);
    if (earlier) earlier[1] = to;
    else made.push([from, to]);
  }
  return made;
}

/** @type {Mount<Api.TavlaView, Api.TavlaMove | Api.TavlaResignGame>} */
export function mount(root, table) {
  const { t } = table;
  const undo = h("button", { class: "button", type: "button", onclick: takeBack }, t("undo"));
  const confirm = h("button", { class: "button primary", type: "button", onclick: send }, t("confirm"));
  const controls = h("div", { class: "turn-controls" }, undo, confirm);
  const dice = h("div", { class: "dice" });
  const points = new Points(t, [controls, dice]);
  const showArrows = arrowsOver(points.element, 64, table.signal);
  const rolls = new RecentRolls(t);
  const [lastPlay, lastPass] = [h("span", { class: "played" }), h("span", { class: "passed" })];
  const commentary = h("p", { class: "commentary", "aria-live": "polite" }, rolls.element, lastPlay, lastPass);
  const drawPlates = layOutBoard(root, table, "on-points", points.element, commentary);
  /** @type {BoardState<Api.TavlaView>} */
  let state;
  /** @type {string | null} */
  let shown = null;
  /** @type {Turn | null} */
  let turn = null;
  /** @type {number | null} */
  let chosen = null;
  let sending = false;

  const options = () => (turn && !sending ? turn.options() : []);
  const origins = () => [...new Set(options().map(({ step }) => step[0]))];
  const selected = () => (origins().length === 1 ? origins()[0] : chosen);
  /** @param {number} distance */
  const reaching = (distance) => options().find(({ step }) => step[0] === selected() && step[1] === distance);
  /** @returns {Map<number, Route[]>} */
  const routes = () => (options().length && selected() ? must(turn).routesFrom(must(selected())) : new Map());
  /** @param {Side} side @param {number} distance */
  const pointName = (side, distance) =>
    distance === BAR ? t("bar") : distance === OFF ? t("off") : points.cellOf(side, distance);
  // Word joiners keep each step on one line.
  /** @param {Side} side @param {Step[]} steps */
  const writeSteps = (side, steps) =>
    steps
      .map(([from, to, hit]) =>
        t(hit ? "hit" : "step", { step: `${pointName(side, from)}\u2060→\u2060${pointName(side, to)}` }),
      )
      .join(", ");
  /** @param {number} count */
  const pipCount = (count) => t(count === 1 ? "pips.one" : "pips", { count });
  /** @param {Element} element */
  const isFocused = (element) => element.querySelector(":focus-visible") !== null;
  const focusBoard = () => find(points.element, '[tabindex="0"]')?.focus({ preventScroll: true });

  /** @param {{side: Side, steps: Step[]} | null} played */
  const cellsMoved = (played) =>
    played
      ? checkerMoves(played.steps).map((move) => move.map((distance) => points.cellOf(played.side, distance)))
      : [];

  function advice() {
    if (!turn) return null;
    if (turn.complete) return options().length ? "hint.either" : "hint.confirm";
    if (!options().length) return "hint.no_play";
    return selected() === BAR ? "hint.enter" : selected() ? "hint.target" : "hint.choose";
  }

  /** @param {string | null} [hint] */
  function show(hint = advice()) {
    const board = turn?.board ?? boardOf(state.view);
    const latest = turn?.steps.length ? turn : lastTurn(state.view);
    const moved = cellsMoved(latest);
    const [movable, held, reachable] = [origins(), selected(), routes()];
    points.show(
      board,
      (cell) => {
        const distance = distanceAt(cell);
        const [left, arrived] = [0, 1].map((end) => moved.filter((move) => move[end] === cell).length);
        const die = reaching(distance)?.die;
        const marks = [
          arrived && "last",
          movable.includes(distance) && "movable",
          die ? "target" : reachable.has(distance) && "reachable",
          held === distance && "chosen",
        ];
        return {
          marks: marks.filter((mark) => typeof mark === "string"),
          arrived,
          left,
          pips: die ?? (reachable.has(distance) && must(held) - distance),
        };
      },
      state.playing,
    );
    drawPlates(state, (side) => [
      h("span", { class: "swatch", role: "img", "aria-label": t(side) }, disc(side)),
      h("span", { class: "pips" }, pipCount(pips(board[side]))),
    ]);
    showDice();
    const suggested = turnOf(/** @type {Api.TavlaStep[]} */ (state.suggestion?.moves ?? []));
    showArrows(() => points.ways(cellsMoved(suggested)));
    if (!turn && isFocused(controls)) focusBoard();
    controls.hidden = !turn;
    undo.ariaDisabled = String(sending || !turn?.steps.length);
    confirm.ariaDisabled = String(sending || !turn?.complete);
    table.hint(hint && t(hint));
  }

  function showDice() {
    const { view } = state;
    const rolled = view.dice ? diceOf(view.dice) : [];
    const left = [...(turn?.diceLeft ?? rolled)];
    const stuck = turn && !turn.options().length;
    /** @param {number} value */
    const spent = (value) =>
      !left.includes(value) ? "used" : left.splice(left.indexOf(value), 1) && stuck ? "unplayable" : null;
    // From the right, so that a double is used up from the left.
    redraw(
      dice,
      rolled
        .reverse()
        .map((value) => drawDie(t, sideAt(view, view.turn), value, spent(value)))
        .reverse(),
    );
  }

  /** @param {BoardState<Api.TavlaView>} state */
  function describeLastTurn({ view }) {
    const last = lastTurn(view);
    if (!last)
      return view.opening
        ? t("opening", { white: view.opening[0], black: view.opening[1], side: t(sideAt(view, view.turn)) })
        : "";
    return t("played", { side: t(last.side), steps: writeSteps(last.side, last.steps) });
  }

  /** @param {BoardState<Api.TavlaView>} state */
  function describePass({ view, position }) {
    const { passer } = rolls;
    return passer ? t(passer === position ? "passed.mine" : "passed.theirs", { side: t(sideAt(view, passer)) }) : "";
  }

  /** @param {string} cell @param {boolean} [dropped] */
  function pick(cell, dropped = false) {
    if (!turn || !options().length) return;
    const [distance, from] = [distanceAt(cell), selected()];
    if (reaching(distance)) return play([[must(from), distance]], dropped);
    if (routes().has(distance)) return playRoute(must(routes().get(distance)), dropped);
    if (dropped) return show("hint.unreachable");
    const movable = origins().includes(distance);
    chosen = movable && distance !== from ? distance : null;
    if (movable || from === BAR) show();
    else
      show(distance !== OFF && turn.board[turn.side][distance] ? "hint.stuck" : from ? "hint.unreachable" : undefined);
  }

  /**
   * Two routes to one point differ in what they hit, so the player is asked which.
   * @param {Route[]} candidates @param {boolean} dropped
   */
  async function playRoute(candidates, dropped) {
    const asked = must(turn);
    const index =
      candidates.length > 1
        ? await askWhich(
            t("route.ask"),
            candidates.map(({ steps }) => writeSteps(asked.side, steps)),
          )
        : 0;
    if (index !== null && turn === asked) play(candidates[index].steps, dropped);
  }

  /** @param {Step[]} steps @param {boolean} dropped */
  function play(steps, dropped) {
    if (!turn) return;
    const [from, to] = [steps[0][0], must(steps.at(-1))[1]];
    const spot = points.spot(points.cellOf(turn.side, from));
    for (const step of steps) turn.play(step[0], step[1]);
    chosen = null;
    show();
    if (!dropped) points.animateMove(points.cellOf(turn.side, to), spot);
    if (!options().length && isFocused(points.element)) confirm.focus({ preventScroll: true });
  }

  function takeBack() {
    if (!turn || sending) return;
    turn.undo();
    chosen = null;
    show();
  }

  function back() {
    if (chosen === null) return takeBack();
    chosen = null;
    show();
  }

  /** @param {string} cell */
  function dragStart(cell) {
    chosen = distanceAt(cell);
    show();
  }

  async function send() {
    if (sending || !turn?.complete) return;
    const sent = turn;
    if (isFocused(controls)) focusBoard();
    sending = true;
    show();
    if ((await table.act(sent.action)) || turn !== sent) return;
    sending = false;
    show();
  }

  function animateLastTurn() {
    const made = cellsMoved(lastTurn(state.view));
    const spots = made.map(([from]) => points.spot(from));
    for (const [index, [, to]] of made.entries())
      points.animateMove(to, spots[index], made.slice(0, index).filter((earlier) => earlier[1] === to).length);
  }

  listenForMoves(points.element, { pick, dragStart, back, drop: (cell) => pick(cell, true) }, table.signal);
  table.onTurnEnd(() => {
    shown = null;
    return Boolean(turn?.steps.length) && !sending;
  });

  async function resignGame() {
    const count = state.view.off[nearSide(state)] ? 1 : 2;
    if (await ask(t(count === 1 ? "resign_game.ask.one" : "resign_game.ask", { count }), t("resign_game")))
      await table.act({ type: "resign_game" });
  }

  return (latest) => {
    if (!state && latest.playing && latest.view.match) table.tool(t("resign_game"), FLAG_ICON, resignGame);
    const [before, entered] = [state, sending];
    const { view } = latest;
    state = latest;
    const key = JSON.stringify([view.points, view.turn, view.dice, view.last_moves, state.myTurn, state.position]);
    if (key === shown) return show();
    shown = key;
    points.near = nearSide(state);
    rolls.show(state);
    [turn, chosen, sending] = [state.myTurn && view.legal_moves ? new Turn(view) : null, null, false];
    announce(lastPlay, describeLastTurn(state));
    announce(lastPass, describePass(state));
    show();
    if (before && !entered && String(before.view.points) !== String(view.points)) animateLastTurn();
  };
}
