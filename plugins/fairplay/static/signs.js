// On the staff's page of a reported account: whom it plays with, how that ends, and how well it moves.

import { h, redraw } from "/web/kit.js";

/** @import { Api, PageAt, Translate } from "/web/kit.js" */

export const words = {
  signs: ["Fair play", "Adil oyun"],
  "signs.about": [
    "These are signs, not proof, and they sanction nobody. Friends play together often, and strong players find best moves.",
    "Bunlar kanıt değil işarettir, kimseye ceza vermez. Arkadaşlar sık sık birlikte oynar, güçlü oyuncular da en iyi hamleyi bulur.",
  ],
  "signs.none": ["No finished game with another account.", "Başka bir hesapla bitmiş oyunu yok."],
  "signs.overall": ["With anyone", "Herkesle"],
  "signs.partner": ["as partner", "eş olarak"],
  "signs.opponent": ["as opponent", "rakip olarak"],
  "signs.games": ["Games: {games} ({share}%), ranked: {ranked}", "Oyun: {games} (%{share}), dereceli: {ranked}"],
  "signs.results": [
    "Won: {wins}, drawn: {draws}, lost: {losses}",
    "Galibiyet: {wins}, beraberlik: {draws}, yenilgi: {losses}",
  ],
  "signs.gave_up": [
    "Given up by this account: {gave_up}, by the other: {other_gave_up}, within three turns: {cut_short}",
    "Bu hesabın bıraktığı: {gave_up}, ötekinin bıraktığı: {other_gave_up}, ilk üç sırada bırakılan: {cut_short}",
  ],
  "signs.agreement": ["Agreement with the engine", "Motorla uyum"],
  "signs.best": [
    "Best moves: {share}% of {moves}. Reviewed games: {games}. Mean loss a move: {loss}",
    "En iyi hamle: {moves} hamlede %{share}. İncelenen oyun: {games}. Hamle başına ortalama kayıp: {loss}",
  ],
};

/** @param {number} part @param {number} whole */
const percent = (part, whole) => Math.round((100 * part) / whole);

/** @param {Api.FairplayEndings} endings @param {number} all @param {Translate} t */
function endingLines(endings, all, t) {
  const values = { ...endings, share: percent(endings.games, all) };
  const keys = ["games", "results", ...(endings.gave_up || endings.other_gave_up ? ["gave_up"] : [])];
  return keys.map((key) => h("div", {}, t(`signs.${key}`, values)));
}

/** @param {HTMLElement} root @param {PageAt<"staff_account">} page */
export async function mount(root, { api, game, standing, t }) {
  const { overall, companions, agreement } = await api("GET", `/admin/users/${standing.user.id}/fair-play`);
  /** @param {Api.FairplayCompanion} companion */
  const companion = ({ user, partners, endings }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#/admin/accounts/${user.id}` },
        h("bdi", {}, `${user.global_name ?? user.username} #${user.discriminator}`),
      ),
      ` ${t(partners ? "signs.partner" : "signs.opponent")}`,
      endingLines(endings, overall.games, t),
    );
  /** @param {Api.FairplayAgreement} each */
  const reviewed = ({ game: kind, games, moves, best_moves, mean_loss }) =>
    h(
      "li",
      {},
      h("b", {}, game(kind).title),
      h(
        "div",
        {},
        t("signs.best", { games, moves, share: percent(best_moves, moves), loss: Number(mean_loss.toPrecision(3)) }),
      ),
    );
  const everyone = () => h("li", {}, h("b", {}, t("signs.overall")), endingLines(overall, overall.games, t));
  redraw(
    root,
    h(
      "section",
      { class: "card stack", "aria-label": t("signs") },
      h("h2", {}, t("signs")),
      h("small", {}, t("signs.about")),
      overall.games
        ? h("ul", { class: "fair-list" }, everyone(), companions.map(companion))
        : h("p", {}, t("signs.none")),
      agreement.length > 0 && [
        h("h3", {}, t("signs.agreement")),
        h("ul", { class: "fair-list" }, agreement.map(reviewed)),
      ],
    ),
  );
}
