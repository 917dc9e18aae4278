// Playing on the grid. A move is a path of squares, entered one at a time and sent when it is complete.
// A premove is two squares, picked off turn. They are entered when the turn comes, if they are legal then.

import { find, h, must, redraw, report } from "/web/kit.js";
import { arrowsOver } from "./arrows.js";
import { Grid } from "./grid.js";
import { listenForMoves } from "./input.js";
import { announce, layOutBoard, nearSide, other } from "./sides.js";

/** @import { Api, BoardState, Table } from "/web/kit.js" */
/** @import { Pieces } from "./grid.js" */
/** @import { Side } from "./sides.js" */

const CONFIRMS = "oyunhane.confirm_moves";
const TICK_ICON = "M4 4h16v16H4zM8 12l3 3 5-6";

/**
 * Pieces are letters, and a path is a list of squares.
 * @typedef {object} GridPosition
 * @property {Pieces} pieces
 * @property {(path: string[]) => string[]} next The squares that may follow, or at which a move may start.
 * @property {(path: string[]) => Map<string, string[][]>} shortcuts The complete paths that other squares could mean.
 * @property {(path: string[]) => {pieces: Pieces, marks: Map<string, string>}} after With the path played so far.
 * @property {string[]} last The last move's path.
 * @property {string} lastText
 * @property {boolean} [trail] Whether a line is drawn along a path.
 * @property {(side: Side, events: Api.Event[]) => string[]} lost That side's captured pieces.
 * @property {boolean} [needsEvents] Whether `lost` needs the game's events so far.
 * @property {(path: string[]) => string | null} hint The key of a few words for the status line.
 * @property {string} stuck The key of the hint for a piece with no move.
 */

/**
 * @template View, Action, Position
 * @typedef {object} GridRules
 * @property {(view: View) => Position} read
 * @property {(view: View) => string} written The position as text.
 * @property {(piece: string) => Side} side
 * @property {(piece: string) => Node} draw
 * @property {(piece: string) => string} name The key of its name.
 * @property {(side: Side) => string} token The piece on that side's plate.
 * @property {(path: string[], position: Position) => Action | Promise<Action | null>} action It may ask the player.
 * @property {(action: NoInfer<Action>) => string[]} path
 */

/**
 * @template {{white: number, last_move: unknown}} View
 * @template Action
 * @template {GridPosition} Position
 * @param {HTMLElement} root @param {Table<Action>} table @param {GridRules<View, Action, Position>} rules
 * @returns {(state: BoardState<View>) => void}
 */
export function playOnGrid(root, table, rules) {
  const { t } = table;
  const grid = new Grid(t("board"), rules.draw);
  const captured = ["far", "near"].map((end) => h("div", { class: `captured captured-${end}`, role: "img" }));
  const commentary = h("p", { class: "commentary", "aria-live": "polite" });
  const undo = h("button", { class: "button undo", type: "button", onclick: back }, t("undo"));
  const drawPlates = layOutBoard(root, table, "on-grid", grid.element, captured, commentary, undo);
  const showArrows = arrowsOver(grid.element, 44, table.signal);
  /** @param {string} piece */
  const nameOf = (piece) => `${t(rules.side(piece))} ${t(rules.name(piece))}`;
  /** @type {BoardState<View>} */
  let state;
  /** @type {Position} */
  let position;
  /** @type {string | null} */
  let shown = null;
  /** @type {string[]} */
  let path = [];
  /**
   * The complete paths that a shortcut could mean, while the player chooses between them.
   * @type {string[][] | null}
   */
  let routes = null;
  let sending = false;
  /** @type {string[]} */
  let planned = [];
  /** @type {AbortController | undefined} */
  let confirming;
  /** @type {Api.Event[]} */
  let events = [];

  const waiting = () => state.playing && !state.myTurn;
  /** @param {string | undefined} piece */
  const isOwn = (piece) => piece && rules.side(piece) === nearSide(state);
  const advice = () =>
    confirming ? "hint.confirm" : planned[1] ? "hint.planned" : routes ? "hint.which" : position.hint(path);

  /** @param {string[]} from */
  function next(from) {
    if (!state.myTurn || sending) return [];
    return routes ? routes.map((route) => route[from.length]) : position.next(from);
  }

  /** @returns {Map<string, string[][]>} */
  const shortcuts = () => (path.length && !routes && !sending ? position.shortcuts(path) : new Map());

  function show(hint = advice()) {
    const { pieces, marks } = position.after(path);
    const entering = path.length > 1 || Boolean(routes);
    const movable = entering ? (sending ? [] : path.slice(-1)) : next([]);
    const [targets, reachable] = [path.length ? next(path) : [], shortcuts()];
    const ends = entering ? [] : [position.last[0], position.last.at(-1)];
    grid.show(
      (square) => {
        const piece = pieces.get(square);
        const goal = targets.includes(square) ? "target" : reachable.has(square) && "reachable";
        const spoken = [
          marks.get(square),
          ends.includes(square) && "last",
          movable.includes(square) && "movable",
          planned.includes(square) && "planned",
          goal,
        ].filter((mark) => typeof mark === "string");
        return {
          piece,
          marks: [
            ...spoken,
            piece ? "occupied" : "",
            square === path.at(-1) ? "chosen" : "",
            waiting() && isOwn(piece) ? "plannable" : "",
          ],
          label: [square, piece ? nameOf(piece) : t("mark.empty"), ...spoken.map((mark) => t(`mark.${mark}`))].join(
            ", ",
          ),
        };
      },
      position.trail ? (entering ? path : position.last) : [],
      state.playing,
    );
    const suggested = state.suggestion ? [rules.path(/** @type {Action} */ (state.suggestion))] : [];
    showArrows(() => suggested.map((squares) => squares.map((square) => grid.spot(square))));
    const hidden = !entering || sending;
    if (hidden && document.activeElement === undo) find(grid.element, '[tabindex="0"]')?.focus();
    undo.hidden = hidden;
    table.hint(hint && t(hint));
  }

  /** @param {string} square @param {boolean} [dropped] @returns {unknown} */
  function pick(square, dropped = false) {
    if (waiting()) return plan(square);
    if (!state.myTurn || sending) return;
    if (path.length && next(path).includes(square)) {
      return routes
        ? follow(
            routes.filter((route) => route[path.length] === square),
            dropped,
          )
        : advance([...path, square], dropped);
    }
    if (shortcuts().has(square)) return follow(must(shortcuts().get(square)), dropped);
    if (dropped) return show("hint.unreachable");
    if (path.length > 1)
      return path.slice(0, -1).includes(square)
        ? setPath(path.slice(0, path.lastIndexOf(square, -2) + 1))
        : show("hint.unreachable");
    const [chosen, piece] = [path[0], position.pieces.get(square)];
    setPath(square !== chosen && position.next([]).includes(square) ? [square] : []);
    if (path.length || square === chosen) return;
    if (isOwn(piece)) show(position.stuck);
    else if (chosen) show("hint.unreachable");
  }

  /**
   * The second square may hold one's own piece, for a recapture. A third pick cancels the premove.
   * @param {string} square
   */
  function plan(square) {
    const fits = planned.length ? !planned[1] && square !== planned[0] : isOwn(position.pieces.get(square));
    planned = fits ? [...planned, square] : [];
    show();
  }

  /** @param {string[]} premove */
  function enter([from, to]) {
    path = next([]).includes(from) ? [from] : [];
    if (!to) return show();
    if (path.length && (next(path).includes(to) || shortcuts().has(to))) return pick(to, true);
    path = [];
    show("hint.dropped");
  }

  async function isConfirmed() {
    if (!localStorage.getItem(CONFIRMS)) return true;
    const asked = new AbortController();
    confirming = asked;
    show();
    const confirmed = await import("./confirmation.js").then(
      ({ askToConfirm }) => askToConfirm(undo, t, asked.signal),
      report,
    );
    if (confirming === asked) confirming = undefined;
    return confirmed;
  }

  /**
   * Play as much as these complete paths have in common. The player then picks where they part.
   * @param {string[][]} candidates @param {boolean} dropped
   */
  function follow(candidates, dropped) {
    const [first] = candidates;
    const parting = first.findIndex((square, index) => candidates.some((route) => route[index] !== square));
    routes = parting < 0 ? null : candidates;
    advance(routes ? first.slice(0, parting) : first, dropped);
  }

  /** @param {string[]} longer @param {boolean} dropped */
  async function advance(longer, dropped) {
    const [added, playedIn] = [longer.slice(path.length - 1), position];
    path = longer;
    sending = next(path).length === 0;
    show();
    if (!dropped) grid.animateMove(added);
    if (!sending) return;
    const action = await rules.action(path, position);
    if ((action && (await isConfirmed()) && (await table.act(action))) || position !== playedIn) return;
    sending = false;
    setPath([]);
  }

  /** @param {string[]} shorter */
  function setPath(shorter) {
    [path, routes] = [shorter, null];
    show();
  }

  function back() {
    planned = [];
    confirming?.abort();
    if (!sending) setPath(path.slice(0, -1));
  }

  /** @param {string} square */
  function dragStart(square) {
    if (waiting()) {
      planned = [];
      plan(square);
    } else if (path.length < 2 && square !== path[0]) setPath([square]);
  }

  /** @param {HTMLElement} element @param {string[]} lost */
  function drawCaptured(element, lost) {
    const counts = [...new Set(lost)].map(
      (piece) => `${lost.filter((one) => one === piece).length} × ${nameOf(piece)}`,
    );
    element.setAttribute("aria-label", t("taken", { pieces: counts.join(", ") || t("none") }));
    redraw(
      element,
      lost.map((piece) => h("span", {}, rules.draw(piece))),
    );
  }

  /** It draws at once with the events in hand, since newer ones may have to be read from the server. */
  async function showCaptured() {
    const own = position;
    const draw = () => {
      drawCaptured(captured[0], own.lost(nearSide(state), events));
      drawCaptured(captured[1], own.lost(other(nearSide(state)), events));
    };
    if (!own.needsEvents) events = [];
    draw();
    const read = own.needsEvents && (await table.pastEvents());
    if (!read || own !== position) return;
    events = read;
    draw();
  }

  listenForMoves(grid.element, { pick, dragStart, back, drop: (square) => pick(square, true) }, table.signal);
  table.onTurnEnd(() => {
    shown = null;
    return path.length > 1 && (!sending || Boolean(confirming));
  });

  return (latest) => {
    const [before, entered] = [position, path.join()];
    const key = JSON.stringify([rules.written(latest.view), latest.view.last_move, latest.myTurn, nearSide(latest)]);
    if (!state && latest.playing)
      table.tool(t("moves"), TICK_ICON, async () => (await import("./confirmation.js")).askSetting(CONFIRMS, t));
    state = latest;
    const wentBack = state.events.some((event) => event.key === "taken_back");
    if (!state.playing) planned = [];
    if (key === shown) return show();
    shown = key;
    const premove = wentBack ? [] : planned;
    planned = waiting() ? premove : [];
    confirming?.abort();
    confirming = undefined;
    [position, path, routes, sending] = [rules.read(state.view), [], null, false];
    grid.face(nearSide(state));
    drawPlates(state, (side) =>
      h("span", { class: "swatch", role: "img", "aria-label": t(side) }, rules.draw(rules.token(side))),
    );
    showCaptured();
    announce(commentary, position.lastText ? t("last", { move: position.lastText }) : "");
    show();
    // A move that was entered here has been seen already, and a replay may be going backward.
    const { last } = position;
    if (!wentBack && before?.pieces.has(last[0]) && last.join() !== entered && last.join() !== before.last.join())
      grid.animateMove(last);
    if (state.myTurn && premove.length) enter(premove);
  };
}
