// Playing on the grid. A move is a path of squares, entered one at a time and sent when it is complete.

import { h, redraw } from "/web/kit.js";
import { Grid } from "./grid.js";
import { listenForMoves } from "./input.js";
import { announce, layOutBoard, nearSide, other } from "./sides.js";

/**
 * `rules.read(view)` describes a position. Pieces are letters, and `pieces` maps squares to them.
 *   next(path)       the squares that may follow. For an empty path, those where a move may start
 *   shortcuts(path)  maps other squares to the complete paths that picking one of them could mean
 *   after(path)      `{pieces, marks}` with the path played so far. `marks` maps squares to one mark each
 *   last             the last move's path, with `lastText` to write it and `trail` to draw a line along it
 *   lost(side)       that side's captured pieces
 *   hint(path)       the key of a few words for the status line, if any. `stuck` is that for a piece with no move
 * The rules also have `written(view)`, the position as text, `side(piece)`, `draw(piece)`, `name(piece)`,
 * `token(side)` for the plates, and `action(path, position)`, which may ask the player and resolve to null.
 */
export function playOnGrid(root, table, rules) {
  const { t } = table;
  const grid = new Grid(t("board"), rules.draw);
  const captured = ["far", "near"].map((end) => h("div", { class: `captured captured-${end}`, role: "img" }));
  const commentary = h("p", { class: "commentary", "aria-live": "polite" });
  const undo = h("button", { class: "button undo", type: "button", onclick: back }, t("undo"));
  const drawPlates = layOutBoard(root, table, "on-grid", grid.element, captured, commentary, undo);
  const nameOf = (piece) => `${t(rules.side(piece))} ${t(rules.name(piece))}`;
  let state, position, shown;
  let path = [];
  /** The complete paths that a shortcut could mean, while the player chooses between them. */
  let routes = null;
  let sending = false;

  function next(from) {
    if (!state.myTurn || sending) return [];
    return routes ? routes.map((route) => route[from.length]) : position.next(from);
  }

  const shortcuts = () => (path.length && !routes && !sending ? position.shortcuts(path) : new Map());

  function show(hint = routes ? "hint.which" : position.hint(path)) {
    const { pieces, marks } = position.after(path);
    const entering = path.length > 1 || Boolean(routes);
    const movable = entering ? (sending ? [] : path.slice(-1)) : next([]);
    const [targets, reachable] = [path.length ? next(path) : [], shortcuts()];
    const ends = entering ? [] : [position.last[0], position.last.at(-1)];
    grid.show((square) => {
      const piece = pieces.get(square);
      const goal = targets.includes(square) ? "target" : reachable.has(square) && "reachable";
      const spoken = [marks.get(square), ends.includes(square) && "last", movable.includes(square) && "movable", goal].filter(Boolean);
      return {
        piece,
        marks: [...spoken, piece ? "occupied" : "", square === path.at(-1) ? "chosen" : ""],
        label: [square, piece ? nameOf(piece) : t("mark.empty"), ...spoken.map((mark) => t(`mark.${mark}`))].join(", "),
      };
    }, position.trail ? (entering ? path : position.last) : [], state.playing);
    const hidden = !entering || sending;
    if (hidden && document.activeElement === undo) grid.element.querySelector('[tabindex="0"]').focus();
    undo.hidden = hidden;
    table.hint(hint && t(hint));
  }

  function pick(square, dropped = false) {
    if (!state.myTurn || sending) return;
    if (path.length && next(path).includes(square)) {
      return routes ? follow(routes.filter((route) => route[path.length] === square), dropped) : advance([...path, square], dropped);
    }
    if (shortcuts().has(square)) return follow(shortcuts().get(square), dropped);
    if (dropped) return show("hint.unreachable");
    if (path.length > 1) return path.slice(0, -1).includes(square) ? setPath(path.slice(0, path.lastIndexOf(square, -2) + 1)) : show("hint.unreachable");
    const [chosen, piece] = [path[0], position.pieces.get(square)];
    setPath(square !== chosen && position.next([]).includes(square) ? [square] : []);
    if (path.length || square === chosen) return;
    if (piece && rules.side(piece) === nearSide(state)) show(position.stuck);
    else if (chosen) show("hint.unreachable");
  }

  /** Play as much as these complete paths have in common. The player then picks where they part. */
  function follow(candidates, dropped) {
    const [first] = candidates;
    const parting = first.findIndex((square, index) => candidates.some((route) => route[index] !== square));
    routes = parting < 0 ? null : candidates;
    advance(routes ? first.slice(0, parting) : first, dropped);
  }

  async function advance(longer, dropped) {
    const [added, playedIn] = [longer.slice(path.length - 1), position];
    path = longer;
    sending = next(path).length === 0;
    show();
    if (!dropped) grid.animateMove(added);
    if (!sending) return;
    const action = await rules.action(path, position);
    if ((action && (await table.act(action))) || position !== playedIn) return;
    sending = false;
    setPath([]);
  }

  function setPath(shorter) {
    [path, routes] = [shorter, null];
    show();
  }

  function back() {
    if (!sending) setPath(path.slice(0, -1));
  }

  function dragStart(square) {
    if (path.length < 2 && square !== path[0]) setPath([square]);
  }

  function drawCaptured(element, lost) {
    const counts = [...new Set(lost)].map((piece) => `${lost.filter((one) => one === piece).length} × ${nameOf(piece)}`);
    element.setAttribute("aria-label", t("taken", { pieces: counts.join(", ") || t("none") }));
    redraw(element, lost.map((piece) => h("span", {}, rules.draw(piece))));
  }

  listenForMoves(grid.element, { pick, dragStart, back, drop: (square) => pick(square, true) }, table.signal);
  table.onTurnEnd(() => {
    shown = null;
    return path.length > 1 && !sending;
  });

  return (latest) => {
    const [before, entered] = [position, path.join()];
    const key = JSON.stringify([rules.written(latest.view), latest.view.last_move, latest.myTurn, nearSide(latest)]);
    state = latest;
    if (key === shown) return show();
    shown = key;
    [position, path, routes, sending] = [rules.read(state.view), [], null, false];
    grid.face(nearSide(state));
    drawPlates(state, (side) => h("span", { class: "swatch", role: "img", "aria-label": t(side) }, rules.draw(rules.token(side))));
    drawCaptured(captured[0], position.lost(nearSide(state)));
    drawCaptured(captured[1], position.lost(other(nearSide(state))));
    announce(commentary, position.lastText ? t("last", { move: position.lastText }) : "");
    show();
    // A move that was entered here has been seen already, and a replay may be going backward.
    const { last } = position;
    if (before?.pieces.has(last[0]) && last.join() !== entered && last.join() !== before.last.join()) grid.animateMove(last);
  };
}
