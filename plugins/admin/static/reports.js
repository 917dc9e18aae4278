// The reports that players have sent.

import { button, choice, dialog, form, h, must, redraw, submit } from "/web/kit.js";
import { facts, pagedList, quoted, reasonField, when, who } from "./parts.js";
import { KINDS, sanctionButton } from "./sanctions.js";

/** @import { Api, EventOn } from "/web/kit.js" */
/** @import { Staff, Users } from "./parts.js" */

/** @param {Staff} page */
export async function showReports(page) {
  const { t } = page;
  const list = h("div", {}, await reportList(page, { status: "open" }));
  const options = ["open", "resolved"].map((status) => /** @type {const} */ ([status, t(`reports.${status}`)]));
  /** @param {EventOn<HTMLInputElement>} event */
  const change = async ({ target }) => redraw(list, await reportList(page, { status: target.value }));
  const { for_operator: count } = await page.api("GET", "/admin/reports?limit=1");
  const unread =
    Boolean(count) &&
    h("p", { class: "warning" }, t("reports.for_operator", { count }), " ", h("code", {}, "oyunhane admin reports"));
  return [unread, choice(t("area.reports"), "status", options, "open", change), list];
}

/** @param {Staff} page @param {Record<string, string>} filter */
export const reportList = (page, filter) =>
  pagedList(page, filter, async (query) => {
    const { reports, users } = await page.api("GET", `/admin/reports?${query}`);
    return reports.map((report) => [report.id, reportCard(page, report, users)]);
  });

/** @param {Staff} page @param {Api.AdminReport} report @param {Users} users */
function reportCard(page, report, users) {
  const { t } = page;
  const reported = users[report.user_id];
  return h(
    "article",
    { class: "card stack" },
    h("h3", {}, who(page, report.user_id, users)),
    quoted(report.reason),
    facts(
      [t("report.by"), who(page, report.reporter_id, users)],
      [t("report.at"), when(report.created_at)],
      report.game_id && [t("game"), gameLink(page, report)],
      report.message && [t("report.said"), [quoted(report.message.content), when(report.message.timestamp)]],
      report.resolved_at && [
        t("report.resolved"),
        [who(page, report.resolver_id, users), ` · ${when(report.resolved_at)}`],
      ],
      report.note && [t("report.note"), quoted(report.note)],
    ),
    !report.resolved_at &&
      h(
        "div",
        { class: "row" },
        reported && KINDS.map((kind) => sanctionButton(page, kind, reported)),
        button(t("report.resolve"), () => askResolution(page, report), { class: "primary" }),
      ),
  );
}

/** @param {Staff} page @param {Api.AdminReport} report */
function gameLink({ game, plugins }, report) {
  const { title } = game(must(report.game));
  return plugins.includes("replays") ? h("a", { href: `#/replays/${report.game_id}` }, title) : title;
}

/** @param {Staff} page @param {Api.AdminReport} report */
function askResolution({ api, refresh, t }, report) {
  /** @param {Record<string, string>} values */
  async function resolve(values) {
    await api("POST", `/admin/reports/${report.id}/resolve`, values);
    box.close();
    await refresh();
  }
  const note = reasonField(t("report.note.ask"), { name: "note", required: false });
  const box = dialog(t("report.resolve"), form(resolve, note, submit(t("report.resolve"))));
}
