// A turn, one step at a time.
//
// A board is `{white, black}`, each 26 counts by the distance left to go: 0 is off and 25 the bar.
// A step is `[from, to]` in the mover's own distances.

import { other, sideAt } from "./sides.js";

export const OFF = 0;
export const BAR = 25;
const HOME = 6;

const distanceOf = (side, cell) => ({ bar: BAR, off: OFF })[cell] ?? (side === "white" ? Number(cell) : BAR - cell);
const onWire = (side, distance) => (distance === BAR ? "bar" : distance === OFF ? "off" : distanceOf(side, distance));

export function boardOf({ points, bar, off }) {
  const counts = (side, own) => [off[side], ...own.map((count) => Math.max(0, count)), bar[side]];
  return { white: counts("white", points), black: counts("black", points.map((count) => -count).reverse()) };
}

export const pips = (counts) => counts.reduce((sum, count, distance) => sum + count * distance, 0);
export const diceOf = ([first, second]) => (first === second ? Array(4).fill(first) : [first, second]);

/** The last turn played, or null. The view does not say whose it was, but its direction does. */
export function lastTurn({ last_moves: moves }) {
  if (!moves.length) return null;
  const [{ from, to }] = moves;
  const side = (from === "bar" ? to > HOME : to === "off" ? from <= HOME : from > to) ? "white" : "black";
  return { side, steps: moves.map(({ from, to, hit }) => [distanceOf(side, from), distanceOf(side, to), hit]) };
}

function after(board, side, [from, to]) {
  const [own, theirs] = [[...board[side]], [...board[other(side)]]];
  own[from]--;
  own[to]++;
  if (to !== OFF && theirs[BAR - to]) [theirs[BAR - to], theirs[BAR]] = [0, theirs[BAR] + 1];
  return { [side]: own, [other(side)]: theirs };
}

function stepsWith(board, side, die) {
  const occupied = board[side].flatMap((count, distance) => (count && distance !== OFF ? distance : []));
  const farthest = occupied.at(-1);
  const allowed = (from) => (from > die ? board[other(side)][BAR - from + die] < 2 : farthest <= HOME && (from === die || from === farthest));
  return (farthest === BAR ? [BAR] : occupied).filter(allowed).map((from) => [from, Math.max(OFF, from - die)]);
}

const keyOf = ({ white, black }) => `${white}|${black}`;

/** The steps made so far by the player on turn. Any order is allowed if it can end on the board of a legal move. */
export class Turn {
  #goals;
  #known = new Map();
  #history;

  constructor(view) {
    const [side, board] = [sideAt(view, view.turn), boardOf(view)];
    const read = (play) => play.split(" ").map((step) => step.split("/").map((cell) => distanceOf(side, cell)));
    this.side = side;
    this.#goals = new Set(view.legal_moves.map((play) => keyOf(read(play).reduce((left, step) => after(left, side, step), board))));
    // Either die may bear a checker off, so there can be more than one answer to which are left.
    this.#history = [{ board, diceSets: [diceOf(view.dice).sort()] }];
  }

  get board() {
    return this.#history.at(-1).board;
  }

  get steps() {
    return this.#history.slice(1).map(({ step }) => step);
  }

  get diceLeft() {
    return this.#history.at(-1).diceSets[0];
  }

  get complete() {
    return this.#goals.has(keyOf(this.board));
  }

  get action() {
    return { type: "tavla_move", moves: this.steps.map(([from, to]) => ({ from: onWire(this.side, from), to: onWire(this.side, to) })) };
  }

  /** The steps that can come next, each as `{step, die}`. */
  options() {
    const { board, diceSets } = this.#history.at(-1);
    return diceSets.flatMap((dice) => this.#onward(board, dice));
  }

  /** Where one checker can go with two dice or more. Maps each point to its routes, one for each board that it can leave. */
  routesFrom(from) {
    const routes = new Map();
    const search = (steps) => {
      for (const { step, board } of this.options().filter(({ step }) => step[0] === (steps.at(-1)?.[1] ?? from))) {
        const [to, hit] = [step[1], board[other(this.side)][BAR] > this.board[other(this.side)][BAR]];
        const [longer, known] = [[...steps, [...step, hit]], routes.get(to) ?? []];
        if (steps.length && known.every(({ key }) => key !== keyOf(board))) routes.set(to, [...known, { key: keyOf(board), steps: longer }]);
        this.play(...step);
        search(longer);
        this.undo();
      }
    };
    search([]);
    return routes;
  }

  play(from, to) {
    const ways = this.options().filter(({ step }) => step[0] === from && step[1] === to);
    this.#history.push({ step: [from, to], board: ways[0].board, diceSets: ways.map(({ dice }) => dice) });
  }

  undo() {
    if (this.#history.length > 1) this.#history.pop();
  }

  #onward(board, dice) {
    const key = `${keyOf(board)}|${dice}`;
    if (!this.#known.has(key)) {
      const ways = [...new Set(dice)].flatMap((die) =>
        stepsWith(board, this.side, die).map((step) => ({ step, die, board: after(board, this.side, step), dice: dice.filter((_, index) => index !== dice.indexOf(die)) })));
      this.#known.set(key, ways.filter((way) => this.#goals.has(keyOf(way.board)) || this.#onward(way.board, way.dice).length));
    }
    return this.#known.get(key);
  }
}
