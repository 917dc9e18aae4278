// Suspending and muting someone, and lifting either.

import { button, dialog, form, h, now, submit, toast } from "/web/kit.js";
import { checkbox, fullName, quoted, reasonField, select, when } from "./parts.js";

const HOURS = [24, 1, 7 * 24, 30 * 24, 0];

/** `kind` is `suspension` or `mute`. */
export function sanctionButton({ api, refresh, t }, kind, user) {
  function ask() {
    async function impose({ reason, hours, hold }) {
      const until = Number(hours) ? new Date(now() + hours * 3_600_000).toISOString() : null;
      await api("PUT", `/admin/users/${user.id}/${kind}`, { reason, until, hold_address: hold && true });
      box.close();
      toast(t(`${kind}.done`));
      await refresh();
    }
    const box = dialog(
      `${t(kind)}: ${fullName(user)}`,
      form(
        impose,
        reasonField(t("sanction.reason")),
        select(t("sanction.length"), "hours", HOURS.map((hours) => [hours, t(`hours.${hours}`)])),
        kind === "suspension" && checkbox(t("sanction.hold"), "hold"),
        submit(t(kind)),
      ),
    );
  }
  return button(t(kind), ask);
}

/** What holds now, with a way to lift it if the reader `may`. */
export function currentSanction({ api, refresh, t }, kind, standing, may) {
  const { reason, until } = standing[kind];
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
