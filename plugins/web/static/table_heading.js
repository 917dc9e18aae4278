import { h } from "./dom.js";

/** @import { Child, GameScreen } from "/web/kit.js" */

/**
 * The left part of the bar above a board: a link back, as `{href, label}`, a title and short facts.
 * @param {NonNullable<GameScreen["back"]>} screen @param {string} title @param {Child[]} facts
 */
export const tableHeading = ({ href, label }, title, facts) =>
  h(
    "div",
    { class: "table-heading" },
    h("a", { class: "back", href, "aria-label": label, title: label, "data-key": "back" }, "‹"),
    h(
      "div",
      {},
      h("h1", {}, title),
      h(
        "small",
        {},
        facts.map((fact) => fact && h("span", {}, fact)),
      ),
    ),
  );
