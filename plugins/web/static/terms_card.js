// All of a table's terms, and what happens there to someone who goes away.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { gameOf, loadPart, positionsOf } from "./site.js";
import { changedOptions, describeTerms, gameFeatures, graceOf, termsIn } from "./terms.js";

/** @import { TableRecord } from "/web/kit.js" */

export const words = {
  "terms.title": ["At this table", "Bu masada"],
  "terms.increment": [
    "After each move, {count} s are added to the clock of whoever made it.",
    "Her hamleden sonra, hamleyi yapanın saatine {count} sn eklenir.",
  ],
  "terms.draws": ["Either player may offer a draw.", "İki oyuncu da beraberlik önerebilir."],
  "terms.may_take_back": [
    "Either player may ask to take a move back.",
    "İki oyuncu da hamlesini geri almak isteyebilir.",
  ],
  "terms.opener_first": ["Whoever opened the table goes first.", "Masayı açan başlar."],
  "terms.opener_later": ["Whoever opened the table does not go first.", "Masayı açan başlamaz."],
  "terms.stand_ins": [
    "If you drop out or miss two turns in a row, a bot plays for you until you are back. If everyone is away, the game waits for 30 minutes (less in a public room).",
    "Bağlantın koparsa ya da üst üste iki sıra kaçırırsan, sen dönene kadar yerine bot oynar. Herkes giderse oyun 30 dakika bekler (herkese açık odada daha az).",
  ],
  "terms.grace": [
    "If you drop out, you have {time} to come back, and your clock keeps running. If nobody is left, the game waits for 30 minutes (less in a public room).",
    "Bağlantın koparsa dönmek için {time} süren var; saatin işlemeye devam eder. Masada kimse kalmazsa oyun 30 dakika bekler (herkese açık odada daha az).",
  ],
  "terms.strict": [
    "If you drop out and are not back in about {time}, you forfeit.",
    "Bağlantın kopar ve yaklaşık {time} içinde dönmezsen hükmen yenilirsin.",
  ],
  "terms.timeouts": ["Missing two turns in a row forfeits the game.", "Üst üste iki sıra kaçıran hükmen yenilir."],
};
addWords(words);

/**
 * Resolves to the elements `{list, text}`. `summary` may also be the record of a finished game.
 * @param {TableRecord} summary @returns {Promise<{list?: HTMLElement, text?: HTMLElement}>}
 */
export async function describeTable(summary) {
  const [game, features] = [gameOf(summary.game), gameFeatures(summary.game)];
  if (!features) return {};
  await loadPart(game, "terms");
  const standIns = summary.casual && positionsOf(summary).length > 2;
  const about = changedOptions(features, summary.options).map(([name]) => `option.${name}.about`);
  const notes = [
    ...about.filter((key) => game.t.has(key)).map((key) => game.t(key)),
    summary.increment && t("terms.increment", { count: summary.increment }),
    summary.draw_offers && t("terms.draws"),
    summary.takebacks && t("terms.may_take_back"),
    summary.first && game.t(summary.first === features.positions[0] ? "terms.opener_first" : "terms.opener_later"),
    t(standIns ? "terms.stand_ins" : summary.casual ? "terms.grace" : "terms.strict", { time: graceOf(summary) }),
    !standIns && features.clock === "turn" && t("terms.timeouts"),
  ];
  return {
    list: h(
      "ul",
      { class: "term-list" },
      describeTerms(termsIn(summary)).map((term) => h("li", {}, term)),
    ),
    text: h("p", { class: "muted terms-notes" }, notes.filter(Boolean).join(" ")),
  };
}
