// The site's rolls, the bots' and the reader's own, beside what chance expects.

import { h, redraw } from "/web/kit.js";

/** @import { Api, Child, Page } from "/web/kit.js" */

export const words = {
  own: ["Your rolls", "Senin zarların"],
  site: ["All rolls on this site", "Bu sitedeki bütün zarlar"],
  bots: ["The bots' rolls", "Botların zarları"],
  none: ["None yet. Rolls are counted when a game ends.", "Henüz yok. Zarlar oyun bitince sayılır."],
  caption: ["{game} · rolls: {count}", "{game} · atış: {count}"],
  face: ["Face", "Yüz"],
  times: ["Came", "Geldi"],
  expected: ["Expected", "Beklenen"],
  range: ["Usual range", "Olağan aralık"],
  doubles: ["Doubles", "Çift"],
  alike: ["All alike", "Hepsi aynı"],
  usual: ["Every count is within what chance gives.", "Bütün sayılar şansın verdiği aralıkta."],
  unusual: [
    "A count marked ! is outside its usual range. Fair dice do that now and then, and further games bring it back.",
    "! işaretli sayı olağan aralığın dışında. Adil zarda da arada bir olur; oyunlar çoğaldıkça aralığa döner.",
  ],
  how: ["How the dice are rolled", "Zarlar nasıl atılır?"],
  "how.source": [
    "The server rolls each die when its turn comes, from the operating system's secure random source. Your browser has no part in it, and nothing is rolled in advance.",
    "Her zarı sunucu, sırası geldiğinde işletim sisteminin güvenli rastgele sayı kaynağıyla atar. Tarayıcının bunda payı yoktur, hiçbir zar önceden atılmaz.",
  ],
  "how.blind": [
    "A roll does not depend on who plays, who leads or what came before. Bots get the same dice, and cannot see the next ones.",
    "Zar kimin oynadığına, kimin önde olduğuna ya da önceki zarlara bağlı değildir. Botlar da aynı zarı atar ve sıradaki zarı göremez.",
  ],
  "how.counted": [
    "Each turn's roll is counted, also one that could not be played. With fair dice, a count lies in its usual range at least 99 times in 100.",
    "Oynanamayanlar dahil her sıranın zarı sayılır. Adil zarda bir sayı 100 denemenin en az 99'unda olağan aralığında kalır.",
  ],
};

/** @param {Api.FairplayTally} tally */
const isUnusual = ({ times, low, high }) => times < low || times > high;

/** The bar shows the count on its usual range. @param {string} label @param {Api.FairplayTally} tally */
function row(label, tally) {
  const { times, expected, low, high } = tally;
  const dot = h("i");
  dot.style.left = `${Math.min(110, Math.max(-10, (100 * (times - low)) / (high - low || 1)))}%`;
  return h(
    "tr",
    { class: isUnusual(tally) ? "unusual" : null },
    h("th", { scope: "row" }, label),
    h("td", {}, isUnusual(tally) && "! ", times),
    h("td", {}, expected < 100 ? expected : Math.round(expected)),
    h("td", {}, `${low}–${high}`, h("span", { class: "fair-range", "aria-hidden": "true" }, dot)),
  );
}

/** @param {Api.FairplayRolls} rolls @param {Page} page */
function rollTable({ game, dice, rolls, faces, alike }, page) {
  const { t } = page;
  const heads = ["face", "times", "expected", "range"].map((key) => h("th", { scope: "col" }, t(key)));
  return [
    h(
      "table",
      { class: "fair-table" },
      h("caption", {}, t("caption", { game: page.game(game).title, count: rolls })),
      h("thead", {}, h("tr", {}, heads)),
      h(
        "tbody",
        {},
        faces.map((tally, index) => row(String(index + 1), tally)),
        alike && row(t(dice === 2 ? "doubles" : "alike"), alike),
      ),
    ),
    h("small", {}, t(faces.concat(alike ?? []).some(isUnusual) ? "unusual" : "usual")),
  ];
}

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, t, user } = page;
  const [{ site, bots }, own] = await Promise.all([
    api("GET", "/table-games/rolls"),
    user && api("GET", "/users/@me/table-game-rolls"),
  ]);
  /** @param {string} key @param {Child} content */
  const card = (key, content) =>
    h("section", { class: "card stack", "aria-label": t(key) }, h("h2", {}, t(key)), content);
  /** @param {string} key @param {Api.FairplayRolls[]} found */
  const counted = (key, found) =>
    card(key, found.length ? found.map((rolls) => rollTable(rolls, page)) : h("p", { class: "muted" }, t("none")));
  const how = ["source", "blind", "counted"].map((part) => h("p", {}, t(`how.${part}`)));
  redraw(
    root,
    h("h1", {}, t("title")),
    h(
      "div",
      { class: "columns" },
      own && counted("own", own.rolls),
      counted("site", site),
      bots.length > 0 && counted("bots", bots),
    ),
    card("how", how),
  );
}
