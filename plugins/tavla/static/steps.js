// A turn, one step at a time.
//
// A board is `{white, black}`, each 26 counts by the distance left to go: 0 is off and 25 the bar.
// A step is `[from, to]` in the mover's own distances.

import { must } from "/web/kit.js";
import { other, sideAt } from "./sides.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Side } from "./sides.js" */

/** @typedef {Record<Side, number[]>} Board */
/** @typedef {[from: number, to: number, hit?: boolean]} Step */

/**
 * A step, with the board and the dice that it leaves.
 * @typedef {{step: Step, die: number, board: Board, dice: number[]}} Choice
 */

/** @typedef {{key: string, steps: Step[]}} Route */

export const OFF = 0;
export const BAR = 25;
const HOME = 6;

/** @param {Side} side @param {string | number} cell */
const distanceOf = (side, cell) =>
  cell === "bar" ? BAR : cell === "off" ? OFF : side === "white" ? Number(cell) : BAR - Number(cell);

/** @param {Side} side @param {Step} step @returns {Api.TavlaStep} */
const onWire = (side, [from, to]) => ({
  from: from === BAR ? "bar" : distanceOf(side, from),
  to: to === OFF ? "off" : distanceOf(side, to),
});

/** @param {Api.TavlaView} view @returns {Board} */
export function boardOf({ points, bar, off }) {
  /** @param {Side} side @param {number[]} own */
  const counts = (side, own) => [off[side], ...own.map((count) => Math.max(0, count)), bar[side]];
  return { white: counts("white", points), black: counts("black", points.map((count) => -count).reverse()) };
}

/** @param {number[]} counts */
export const pips = (counts) => counts.reduce((sum, count, distance) => sum + count * distance, 0);
/** @param {number[]} parts @returns {number[]} */
export const diceOf = ([first, second]) => (first === second ? Array(4).fill(first) : [first, second]);

/**
 * The last turn played, or null. The view does not say whose it was, but its direction does.
 * @param {Api.TavlaView} view @returns {{side: Side, steps: Step[]} | null}
 */
export const lastTurn = (view) => turnOf(view.last_moves);

/** @param {(Api.TavlaStep & {hit?: boolean})[]} moves @returns {{side: Side, steps: Step[]} | null} */
export function turnOf(moves) {
  if (!moves.length) return null;
  const [{ from, to }] = moves;
  const side = (from === "bar" ? Number(to) > HOME : to === "off" ? from <= HOME : from > to) ? "white" : "black";
  return { side, steps: moves.map(({ from, to, hit }) => [distanceOf(side, from), distanceOf(side, to), hit]) };
}

/** @param {Board} board @param {Side} side @param {Step} step @returns {Board} */
function after(board, side, [from, to]) {
  const [own, theirs] = [[...board[side]], [...board[other(side)]]];
  own[from]--;
  own[to]++;
  if (to !== OFF && theirs[BAR - to]) [theirs[BAR - to], theirs[BAR]] = [0, theirs[BAR] + 1];
  return side === "white" ? { white: own, black: theirs } : { white: theirs, black: own };
}

/** @param {Board} board @param {Side} side @param {number} die @returns {Step[]} */
function stepsWith(board, side, die) {
  const occupied = board[side].flatMap((count, distance) => (count && distance !== OFF ? distance : []));
  const farthest = occupied.at(-1) ?? OFF;
  /** @param {number} from */
  const allowed = (from) =>
    from > die ? board[other(side)][BAR - from + die] < 2 : farthest <= HOME && (from === die || from === farthest);
  return (farthest === BAR ? [BAR] : occupied).filter(allowed).map((from) => [from, Math.max(OFF, from - die)]);
}

/** @param {Board} board */
const keyOf = ({ white, black }) => `${white}|${black}`;

/** The steps made so far by the player on turn. Any order is allowed if it can end on the board of a legal move. */
export class Turn {
  #goals;
  /** @type {Map<string, Choice[]>} */
  #known = new Map();
  /** @type {{board: Board, diceSets: number[][], step?: Step}[]} */
  #history;

  /** @param {Api.TavlaView} view */
  constructor(view) {
    const [side, board] = [sideAt(view, view.turn), boardOf(view)];
    /** @param {string} play */
    const read = (play) =>
      play.split(" ").map((step) => /** @type {Step} */ (step.split("/").map((cell) => distanceOf(side, cell))));
    this.side = side;
    this.#goals = new Set(
      must(view.legal_moves).map((play) => keyOf(read(play).reduce((left, step) => after(left, side, step), board))),
    );
    // Either die may bear a checker off, so there can be more than one answer to which are left.
    this.#history = [{ board, diceSets: [diceOf(must(view.dice)).sort()] }];
  }

  get board() {
    return must(this.#history.at(-1)).board;
  }

  get steps() {
    return this.#history.slice(1).flatMap(({ step }) => (step ? [step] : []));
  }

  get diceLeft() {
    return must(this.#history.at(-1)).diceSets[0];
  }

  get complete() {
    return this.#goals.has(keyOf(this.board));
  }

  /** @returns {Api.TavlaMove} */
  get action() {
    return { type: "tavla_move", moves: this.steps.map((step) => onWire(this.side, step)) };
  }

  /** The steps that can come next, each as `{step, die}`. */
  options() {
    const { board, diceSets } = must(this.#history.at(-1));
    return diceSets.flatMap((dice) => this.#onward(board, dice));
  }

  /**
   * Where one checker can go with two dice or more. Maps each point to its routes, one for each board that it can leave.
   * @param {number} from
   */
  routesFrom(from) {
    /** @type {Map<number, Route[]>} */
    const routes = new Map();
    /** @param {Step[]} steps */
    const search = (steps) => {
      for (const { step, board } of this.options().filter(({ step }) => step[0] === (steps.at(-1)?.[1] ?? from))) {
        const [to, hit] = [step[1], board[other(this.side)][BAR] > this.board[other(this.side)][BAR]];
        /** @type {Step[]} */
        const longer = [...steps, [step[0], to, hit]];
        const known = routes.get(to) ?? [];
        if (steps.length && known.every(({ key }) => key !== keyOf(board)))
          routes.set(to, [...known, { key: keyOf(board), steps: longer }]);
        this.play(step[0], to);
        search(longer);
        this.undo();
      }
    };
    search([]);
    return routes;
  }

  /** @param {number} from @param {number} to */
  play(from, to) {
    const ways = this.options().filter(({ step }) => step[0] === from && step[1] === to);
    this.#history.push({ step: [from, to], board: ways[0].board, diceSets: ways.map(({ dice }) => dice) });
  }

  undo() {
    if (this.#history.length > 1) this.#history.pop();
  }

  /** @param {Board} board @param {number[]} dice @returns {Choice[]} */
  #onward(board, dice) {
    const key = `${keyOf(board)}|${dice}`;
    if (!this.#known.has(key)) {
      const ways = [...new Set(dice)].flatMap((die) =>
        stepsWith(board, this.side, die).map((step) => ({
          step,
          die,
          board: after(board, this.side, step),
          dice: dice.filter((_, index) => index !== dice.indexOf(die)),
        })),
      );
      this.#known.set(
        key,
        ways.filter((way) => this.#goals.has(keyOf(way.board)) || this.#onward(way.board, way.dice).length),
      );
    }
    return must(this.#known.get(key));
  }
}
