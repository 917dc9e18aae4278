// A game's rules page, and under it the terms of the table that it was opened from.

import { h } from "./dom.js";
import { inLanguage, t } from "./language.js";
import { applyRecordStyles, applyStyles, loadPart } from "./site.js";
import { describeTable } from "./terms_card.js";
import { dialog } from "./widgets.js";

/** @import { Section, TableRecord } from "/web/kit.js" */
/** @import { Game } from "./site.js" */

/** @param {Game} game @param {TableRecord} [summary] */
export async function showRules(game, summary) {
  const open = new AbortController();
  const [{ sections = [] }, table] = await Promise.all([
    loadPart(game, "rules"),
    summary && describeTable(summary),
    applyStyles(game, open.signal),
    applyRecordStyles(),
  ]);
  /** @param {Section} section */
  const section = ({ title, text, picture, caption = "" }) =>
    h(
      "section",
      {},
      h("h3", {}, inLanguage(title)),
      h("p", {}, inLanguage(text)),
      picture &&
        h(
          "figure",
          {},
          h("div", { class: "felt", "aria-hidden": true }, picture(game.t)),
          h("figcaption", {}, inLanguage(caption)),
        ),
    );
  const box = dialog(
    `${game.t("title")} · ${t("rules")}`,
    h(
      "div",
      { class: "rules-page scroll-box", tabindex: 0 },
      sections.length ? sections.map(section) : h("p", {}, game.t("about")),
      table?.list && h("section", {}, h("h3", {}, t("terms.title")), table.list, table.text),
    ),
  );
  box.classList.add("lasting", "wide");
  box.addEventListener("close", () => open.abort());
}
