// Suspending and muting someone, and lifting either.

import { button, dialog, form, h, must, now, submit, toast } from "/web/kit.js";
import { checkbox, fullName, quoted, reasonField, select, when } from "./parts.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Staff } from "./parts.js" */

/** @typedef {"suspension" | "mute"} Kind */

/** @type {Kind[]} */
export const KINDS = ["suspension", "mute"];
const HOURS = [24, 1, 7 * 24, 30 * 24, 0];

/** @param {Staff} page @param {Kind} kind @param {Api.PartialUser} user */
export function sanctionButton({ api, refresh, t }, kind, user) {
  function ask() {
    /** @param {Record<string, string>} values */
    async function impose({ reason, hours, hold }) {
      const until = Number(hours) ? new Date(now() + Number(hours) * 3_600_000).toISOString() : null;
      const sanction = { reason, until, ...(hold && { hold_address: true }) };
      await api("PUT", `/admin/users/${user.id}/${kind}`, sanction);
      box.close();
      toast(t(`${kind}.done`));
      await refresh();
    }
    const box = dialog(
      `${t(kind)}: ${fullName(user)}`,
      form(
        impose,
        reasonField(t("sanction.reason")),
        select(
          t("sanction.length"),
          "hours",
          HOURS.map((hours) => [hours, t(`hours.${hours}`)]),
        ),
        kind === "suspension" && checkbox(t("sanction.hold"), "hold"),
        submit(t(kind)),
      ),
    );
  }
  return button(t(kind), ask);
}

/**
 * What holds now, with a way to lift it if the reader `may`.
 * @param {Staff} page @param {Kind} kind @param {Api.AdminAccountStanding} standing @param {boolean} may
 */
export function currentSanction({ api, refresh, t }, kind, standing, may) {
  const { reason, until } = must(standing[kind]);
  async function lift() {
    await api("DELETE", `/admin/users/${standing.user.id}/${kind}`);
    await refresh();
  }
  return h(
    "div",
    { class: "warning stack" },
    h("b", {}, t(`${kind}.holds`), " · ", until ? t("sanction.until", { until: when(until) }) : t("hours.0")),
    quoted(reason),
    may && button(t(`${kind}.lift`), lift),
  );
}
