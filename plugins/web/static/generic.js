// The board of a game that has none: its view laid out, and a button for each legal action.

import { h, redraw } from "./dom.js";
import { declaresMarks, markTracker } from "./generic_marks.js";
import { must } from "./must.js";

/** @import { AnyAction, BoardState, Child, Mount, Store } from "/web/kit.js" */
/** @import { StoredMarks } from "./generic_marks.js" */

/** @type {unknown[]} */
const EMPTY = [".", " ", "", null];
const MARK_COLOURS = 4;

/** @param {unknown} value @returns {value is string | number | boolean | null | undefined} */
const isPlain = (value) => value === null || typeof value !== "object";

/** @param {string} name @param {unknown} value */
const isShownElsewhere = (name, value) =>
  ["game", "turn", "deadline_at"].includes(name) || (name === "match" && value instanceof Object && "sheet" in value);

/** @param {unknown} value @returns {value is string | unknown[]} */
const isList = (value) => typeof value === "string" || Array.isArray(value);

/** @param {unknown} value */
const markOf = (value) => (EMPTY.includes(value) ? null : String(value));
/** @param {string | null} mark */
const markClass = (mark) => mark && `mark-${must(mark.codePointAt(0)) % MARK_COLOURS}`;

/** @type {Mount} */
export function mount(root, table) {
  const marksOf = markTracker(/** @type {Store<StoredMarks>} */ (table.store));
  /** @type {BoardState} */
  let latest;

  /** @param {BoardState} state @param {AnyAction[]} actions */
  function draw(state, actions) {
    const fields = Object.entries(state.view).filter(([name, value]) => !isShownElsewhere(name, value));
    const { name: gridName, rows } =
      fields.map(([name, value]) => ({ name, rows: rowsOf(name, value) })).find((each) => each.rows) ?? {};
    const places = actions.map((action) => (rows ? cellOf(action, rows) : null));
    // An action belongs on the grid only if it is the one way to play its cell.
    const onGrid = new Map(
      places.flatMap((cell, index) =>
        cell !== null && places.indexOf(cell) === places.lastIndexOf(cell) ? [[cell, actions[index]]] : [],
      ),
    );
    const placed = new Set(onGrid.values());
    const marks = marksOf(state, (rows ?? []).flat().map(markOf));
    const drawn = [gridName, declaresMarks(state.view) && "marks"];
    const facts = fields.filter(([name, value]) => !drawn.includes(name) && value !== null);
    const buttons = actions.filter((action) => !placed.has(action)).map(actionButton);
    const hadFocus = root.contains(document.activeElement);
    redraw(
      root,
      h(
        "div",
        { class: "generic" },
        h(
          "div",
          { class: "generic-players" },
          Object.keys(state.players).map((position) => table.plate(Number(position), badge(marks[position]))),
        ),
        rows && grid(rows, onGrid),
        buttons.length > 0 &&
          h("div", { class: "generic-actions", role: "group", "aria-label": table.t("generic.moves") }, buttons),
        facts.length > 0 && h("div", { class: "card generic-facts", tabindex: 0 }, pairs(facts)),
      ),
    );
    // A used button takes the focus with it, which would send a keyboard back to the top of the page.
    if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
  }

  /** @param {string | undefined} mark */
  function badge(mark) {
    const label = table.t("generic.plays", { mark });
    return mark && h("b", { class: ["generic-mark", markClass(mark)], role: "img", "aria-label": label }, mark);
  }

  /** @param {unknown[][]} rows @param {Map<number, AnyAction>} actions */
  function grid(rows, actions) {
    /** @param {unknown} value @param {number} index */
    const cell = (value, index) => {
      const mark = markOf(value);
      const place = {
        row: Math.floor(index / rows[0].length) + 1,
        column: (index % rows[0].length) + 1,
        mark: mark || table.t("generic.empty"),
      };
      return h(
        "button",
        {
          type: "button",
          class: markClass(mark),
          "data-key": `cell ${index}`,
          "aria-label": table.t("generic.cell", place),
          "aria-disabled": !actions.has(index),
          onclick: () => actions.has(index) && table.act(must(actions.get(index))),
        },
        mark,
      );
    };
    return h(
      "div",
      { class: "generic-area", style: { "--columns": rows[0].length, "--rows": rows.length } },
      h("div", { class: "generic-grid" }, rows.flat().map(cell)),
    );
  }

  /** @param {AnyAction} action */
  function actionButton(action) {
    const { type, ...details } = action;
    const word = table.t(`action.${type}`);
    const fields = Object.entries(details).map(([name, value]) => [name, inWords(value)]);
    const unplaced = fields.filter(([name]) => !word.includes(`{${name}}`)).map(([, text]) => text);
    const label = [table.t(`action.${type}`, Object.fromEntries(fields)), ...unplaced].join(" ");
    return h("button", { type: "button", class: "button", "data-key": label, onclick: () => table.act(action) }, label);
  }

  /** @param {[string, unknown][]} entries @returns {HTMLElement} */
  const pairs = (entries) =>
    h(
      "dl",
      {},
      entries.map(([name, value]) => h("div", {}, h("dt", {}, table.t(`field.${name}`)), h("dd", {}, shown(value)))),
    );

  /** @param {unknown} value @returns {Child} */
  function shown(value) {
    if (Array.isArray(value))
      return h(
        "span",
        { class: "generic-list" },
        value.map((item) => h("span", {}, shown(item))),
      );
    return isPlain(value) ? inWords(value) : pairs(Object.entries(value));
  }

  /** @param {unknown} value @returns {string} */
  function inWords(value) {
    if (typeof value === "boolean") return table.t(value ? "yes" : "no");
    return isPlain(value) ? String(value ?? "–") : Object.values(value).map(inWords).join(" ");
  }

  return async (state) => {
    latest = state;
    draw(state, []);
    const actions = await table.actions();
    if (latest === state && actions.length) draw(state, actions);
  };
}

/**
 * A field as the rows of a grid, if it is named like a board and has the shape of one.
 * @param {string} name @param {unknown} value @returns {unknown[][] | null}
 */
function rowsOf(name, value) {
  if (!/board|grid|cells|squares/.test(name) || !isList(value) || !value.length) return null;
  const items = [...value];
  /** @param {unknown} item @returns {item is string | unknown[]} */
  const isRow = (item) => isList(item) && item.length > 1 && isList(items[0]) && item.length === items[0].length;
  if (items.every(isRow)) return items.every((row) => [...row].every(isPlain)) ? items.map((row) => [...row]) : null;
  const side = Math.sqrt(items.length);
  if (!Number.isInteger(side) || !items.every(isPlain)) return null;
  return Array.from({ length: side }, (_, row) => items.slice(row * side, (row + 1) * side));
}

/**
 * The cell that an action names, counted from 0 row by row.
 * @param {AnyAction} action @param {unknown[][]} rows
 */
function cellOf(action, rows) {
  const width = rows[0].length;
  const [row, column] = [action.row ?? action.y, action.column ?? action.col ?? action.x];
  const byLines = typeof row === "number" && typeof column === "number" && column < width ? row * width + column : null;
  const cell = action.cell ?? action.square ?? byLines;
  return typeof cell === "number" && Number.isInteger(cell) && cell >= 0 && cell < rows.length * width ? cell : null;
}
