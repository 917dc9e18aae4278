// In a person's dialog: reporting them, and for staff a way to their account.

import { button, dialog, form, h, link, redraw, submit, toast } from "/web/kit.js";
import { reasonField, select, when } from "./parts.js";

/** @import { PageAt } from "/web/kit.js" */

export const words = {
  report: ["Report", "Şikâyet et"],
  "report.title": ["Report {name}", "Şikâyet: {name}"],
  "report.what": ["What happened?", "Ne oldu?"],
  "report.game": ["In which game?", "Hangi oyunda?"],
  "report.no_game": ["Not in a game", "Oyun dışında"],
  "report.message": ["Their message goes with the report.", "Mesajı şikâyete eklenecek."],
  "report.private": ["Only the site’s staff read this.", "Bunu yalnızca site yönetimi okur."],
  "report.send": ["Send the report", "Şikâyeti gönder"],
  "report.sent": ["Thank you. The staff will look at it.", "Teşekkürler. Yönetim inceleyecek."],
  "report.sent.operator": [
    "Thank you. Nobody on the staff may judge this report, so it goes to the server’s operator.",
    "Teşekkürler. Yönetimden kimse bu şikâyete bakamaz; bu yüzden sunucuyu işleten kişiye gidiyor.",
  ],
  "error.TOO_MANY_REPORTS": [
    "Too many of your reports are open. Wait until the staff have read some.",
    "Çok fazla açık şikâyetin var. Yönetimin bir kısmını okumasını bekle.",
  ],
  "invalid.reason": ["Write a few words of plain text.", "Düz metinle birkaç kelime yaz."],
  "invalid.message_id": [
    "That message is gone. Report them from their name.",
    "O mesaj silinmiş. Adına dokunarak şikâyet et.",
  ],
  moderate: ["Open in Staff", "Yönetimde aç"],
};

/** @param {HTMLElement} root @param {PageAt<"person">} page */
export function mount(root, page) {
  const { person, ready, t } = page;
  redraw(
    root,
    h(
      "div",
      { class: "row" },
      button(t("report"), () => askReport(page)),
      ready?.standing?.role && link(t("moderate"), `#/admin/accounts/${person.id}`),
    ),
  );
}

/** @param {PageAt<"person">} page */
async function askReport({ api, close, game, person, t }) {
  const { games } = await api("GET", `/reports/games?user_id=${person.id}`);
  const options = games.map((each) => [each.id, `${game(each.game).title} · ${when(each.started_at)}`]);
  /** @param {Record<string, string>} values */
  async function send({ reason, game_id }) {
    const evidence = { game_id: game_id || null, message_id: person.messageId };
    const sent = await api("POST", "/reports", { user_id: person.id, reason, ...evidence });
    box.close();
    toast(t(sent.for_operator ? "report.sent.operator" : "report.sent"));
  }
  close();
  const box = dialog(
    t("report.title", person),
    form(
      send,
      reasonField(t("report.what")),
      games.length > 0 && select(t("report.game"), "game_id", [...options, ["", t("report.no_game")]]),
      h("small", {}, person.messageId && `${t("report.message")} `, t("report.private")),
      submit(t("report.send")),
    ),
  );
}
