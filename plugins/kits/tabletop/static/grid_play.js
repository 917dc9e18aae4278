// Playing on the grid. A move is a path of squares, entered one at a time and sent when it is whole.

import { h, redraw } from "/web/kit.js";
import { Grid } from "./grid.js";
import { listenForMoves } from "./input.js";
import { announce, layOutBoard, nearSide, other } from "./sides.js";

/**
 * `rules.read(view)` describes a position. Pieces are letters, and `pieces` maps squares to them.
 *   next(path)   the squares that may follow. For an empty path, those where a move may start
 *   after(path)  `{pieces, marks}` with the path played so far. `marks` maps squares to one mark each
 *   last         the last move's path, with `lastText` to write it and `trail` to draw a line along it
 *   lost(side)   that side's taken pieces
 *   hint(path)   the key of a few words for the status line, if any. `stuck` is that for a piece with no move
 * The rules also have `written(view)`, the position as text, `side(piece)`, `draw(piece)`, `name(piece)`,
 * `token(side)` for the plates, and `action(path, position, signal)`, which may ask the player and resolve to null.
 */
export function playOnGrid(root, table, rules) {
  const { t } = table;
  const grid = new Grid(t("board"), rules.draw);
  const trays = ["far", "near"].map((end) => h("div", { class: `tray tray-${end}`, role: "img" }));
  const commentary = h("p", { class: "commentary", "aria-live": "polite" });
  const undo = h("button", { class: "button undo", type: "button", onclick: back }, t("undo"));
  const seat = layOutBoard(root, table, "on-grid", grid.element, trays, commentary, undo);
  const nameOf = (piece) => `${t(rules.side(piece))} ${t(rules.name(piece))}`;
  let state, position, shown;
  let path = [];
  let sending = null;

  const next = (from) => (state.myTurn && !sending ? position.next(from) : []);

  function show(hint = position.hint(path)) {
    const { pieces, marks } = position.after(path);
    const entering = path.length > 1;
    const movable = entering ? (sending ? [] : path.slice(-1)) : next([]);
    const targets = path.length ? next(path) : [];
    const ends = entering ? [] : [position.last[0], position.last.at(-1)];
    grid.show((square) => {
      const piece = pieces.get(square);
      const said = [marks.get(square), ends.includes(square) && "last", movable.includes(square) && "movable", targets.includes(square) && "target"].filter(Boolean);
      return {
        piece,
        marks: [...said, piece ? "occupied" : "", square === path.at(-1) ? "chosen" : ""],
        label: [square, piece ? nameOf(piece) : t("mark.empty"), ...said.map((mark) => t(`mark.${mark}`))].join(", "),
      };
    }, position.trail ? (entering ? path : position.last) : [], state.playing);
    const hidden = !entering || Boolean(sending);
    if (hidden && document.activeElement === undo) grid.element.querySelector('[tabindex="0"]').focus();
    undo.hidden = hidden;
    table.hint(hint && t(hint));
  }

  function pick(square, dropped = false) {
    if (!state.myTurn || sending) return;
    if (path.length && next(path).includes(square)) return void advance(square, dropped);
    if (path.length > 1) {
      if (dropped || !path.slice(0, -1).includes(square)) return show("hint.unreachable");
      path = path.slice(0, path.lastIndexOf(square, -2) + 1);
      return show();
    }
    if (dropped) return show("hint.unreachable");
    const [chosen, piece] = [path[0], position.pieces.get(square)];
    path = square !== chosen && next([]).includes(square) ? [square] : [];
    if (path.length || square === chosen) show();
    else if (piece && rules.side(piece) === nearSide(state)) show(position.stuck);
    else show(chosen && "hint.unreachable");
  }

  async function advance(square, dropped) {
    path = [...path, square];
    const attempt = next(path).length ? null : new AbortController();
    sending = attempt;
    show();
    if (!dropped) grid.animateMove(path.slice(-2));
    if (!attempt) return;
    const action = await rules.action(path, position, AbortSignal.any([attempt.signal, table.signal]));
    if ((action && (await table.act(action))) || sending !== attempt) return;
    [path, sending] = [[], null];
    show();
  }

  function back() {
    if (sending) return;
    path = path.slice(0, -1);
    show();
  }

  function dragStart(square) {
    if (path.length < 2) path = [square];
    show();
  }

  function fillTray(tray, lost) {
    tray.ariaLabel = t("taken", { pieces: [...new Set(lost)].map((piece) => `${lost.filter((one) => one === piece).length} × ${nameOf(piece)}`).join(", ") || t("none") });
    redraw(tray, lost.length ? lost.map((piece) => h("span", {}, rules.draw(piece))) : h("small", {}, t("taken.none")));
  }

  listenForMoves(grid.element, { pick, dragStart, back, drop: (square) => pick(square, true) }, table.signal);

  return (latest) => {
    const [before, entered] = [position, path.join()];
    const key = JSON.stringify([rules.written(latest.view), latest.view.last_move, latest.myTurn, nearSide(latest)]);
    state = latest;
    if (key === shown) return show();
    shown = key;
    sending?.abort();
    [position, path, sending] = [rules.read(state.view), [], null];
    grid.face(nearSide(state));
    seat(state, (side) => h("span", { class: "swatch", role: "img", "aria-label": t(side) }, rules.draw(rules.token(side))));
    fillTray(trays[0], position.lost(nearSide(state)));
    fillTray(trays[1], position.lost(other(nearSide(state))));
    announce(commentary, position.lastText ? t("last", { move: position.lastText }) : "");
    show();
    // A move that was entered here has been seen already, and a replay may be going backward.
    const { last } = position;
    if (before?.pieces.has(last[0]) && last.join() !== entered && last.join() !== before.last.join()) grid.animateMove(last);
  };
}
