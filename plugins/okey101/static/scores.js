// The scores at the end of a hand.

import { h } from "/web/kit.js";

export function drawScores({ scores, penalties, opened }, nameAt, t) {
  const row = (position) => {
    const [score, penalty] = [scores[position - 1], penalties[position - 1]];
    return h("tr", { class: score === Math.min(...scores) && "best" },
      h("th", { scope: "row" }, h("bdi", {}, nameAt(position)), h("small", {}, t(`opened.${opened[position - 1]}`))),
      h("td", {}, score - penalty), h("td", {}, penalty || "–"), h("td", {}, score));
  };
  return h("div", { class: "card scores" }, h("table", {},
    h("caption", {}, t("scores")),
    h("thead", {}, h("tr", {}, ["player", "hand", "penalties", "total"].map((key) => h("th", { scope: "col" }, t(`scores.${key}`))))),
    h("tbody", {}, [1, 2, 3, 4].sort((a, b) => scores[a - 1] - scores[b - 1]).map(row))));
}
