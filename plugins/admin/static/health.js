// Whether the site is well.

import { h, locale } from "/web/kit.js";
import { card, when } from "./parts.js";

/** @import { Api, Translate } from "/web/kit.js" */

const MARKS = { well: "✓", failing: "✗", unknown: "?" };

/** @param {Translate} t @param {Api.AdminHealthCheck} check */
function describe(t, { name, state, at, failures, cause, free_bytes }) {
  if (name === "backup") {
    const day = at && new Date(at).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
    const latest = t(cause ? `health.backup.${cause}` : day ? "health.backup.last" : "health.backup.none", { day });
    return state === "failing" ? `${latest} ${t("health.see_log")}` : latest;
  }
  if (name === "disk") {
    const gib = ((free_bytes ?? 0) / 2 ** 30).toLocaleString(locale, { maximumFractionDigits: 1 });
    return t("health.disk.free", { gib });
  }
  const values = { count: failures, at: at && when(at), cause };
  return t(name === "plugin" ? "errors.count" : failures ? "health.failed" : "health.worked", values);
}

/** @param {Translate} t @param {Api.AdminSiteHealth} health */
export function healthCard(t, { well, checks }) {
  /** @param {Api.AdminHealthCheck} check */
  const line = (check) =>
    h(
      "li",
      { class: check.state },
      h("span", { role: "img", "aria-label": t(`health.state.${check.state}`) }, MARKS[check.state]),
      h(
        "span",
        {},
        h("b", {}, t.has(`health.name.${check.name}`) ? t(`health.name.${check.name}`) : check.name),
        " ",
        describe(t, check),
        check.subject && h("small", {}, check.subject),
      ),
    );
  const hasErrors = checks.some(({ name }) => name === "plugin");
  return card(
    t(well ? "health.well" : "health.unwell"),
    h(
      "ul",
      { class: "staff-health" },
      checks.map(line),
      !hasErrors && h("li", {}, h("span", { "aria-hidden": true }, MARKS.well), t("errors.none")),
    ),
  );
}
