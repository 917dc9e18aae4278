// board.js
import { h, redraw } from "/web/kit.js";

export function mount(root, table) {
  return ({ view, playing }) => {
    const cell = (mark, cell) => h("button", {
      class: "button",
      "data-key": cell,
      "aria-label": `${table.t("cell", { number: cell + 1 })} ${mark}`,
      disabled: !playing,
      onclick: () => table.act({ type: "mark", cell }),
    }, mark);
    redraw(root, table.plate(1, "X"), h("div", { class: "cells" }, [...view.board].map(cell)), table.plate(3, "O"));
  };
}
