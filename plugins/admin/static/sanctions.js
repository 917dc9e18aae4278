// Suspending and muting someone, and lifting either.

import { button, confirm, dialog, form, h, must, now, submit, toast } from "/web/kit.js";
import { checkbox, fullName, quoted, reasonField, select, when } from "./parts.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Staff } from "./parts.js" */

/** @typedef {"suspension" | "mute"} Kind */

/** @type {Kind[]} */
export const KINDS = ["suspension", "mute"];
const HOURS = [24, 1, 7 * 24, 30 * 24, 0];

/** @param {Staff} page @param {Api.AdminSanction} sanction */
const endOf = ({ t }, { until }) => (until ? t("sanction.until", { until: when(until) }) : t("hours.0"));

/** @param {Staff} page @param {Kind} kind @param {Api.PartialUser} user */
export function sanctionButton(page, kind, user) {
  const { api, refresh, t } = page;
  // It is read each time, since other staff may be at work on the same account.
  const readStanding = () => api("GET", `/admin/users/${user.id}/standing`);
  async function ask() {
    const standing = await readStanding();
    /** @param {Record<string, string>} values */
    async function impose({ reason, hours, hold }) {
      const until = Number(hours) ? new Date(now() + Number(hours) * 3_600_000).toISOString() : null;
      const held = (await readStanding())[kind];
      const shortens = held && until && (!held.until || Date.parse(held.until) > Date.parse(until));
      if (shortens && !(await confirm(t("sanction.shorten.ask", { end: endOf(page, held) }), t("sanction.shorten"))))
        return;
      const sanction = { reason, until, ...(hold && { hold_address: true }) };
      await api("PUT", `/admin/users/${user.id}/${kind}`, sanction);
      box.close();
      toast(t(`${kind}.done`));
      await refresh();
    }
    const box = dialog(
      `${t(kind)}: ${fullName(user)}`,
      standing[kind] && currentSanction(page, kind, standing, false),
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
export function currentSanction(page, kind, standing, may) {
  const { api, refresh, t } = page;
  const held = must(standing[kind]);
  async function lift() {
    await api("DELETE", `/admin/users/${standing.user.id}/${kind}`);
    await refresh();
  }
  return h(
    "div",
    { class: "warning stack" },
    h("b", {}, t(`${kind}.holds`), " · ", endOf(page, held)),
    quoted(held.reason),
    may && button(t(`${kind}.lift`), lift),
  );
}
