// A room's invites, for those who manage it.

import { api, isRefusal } from "./api.js";
import { h } from "./dom.js";
import { addWords, dateAndTime, t } from "./language.js";
import { knownUser, nameOf } from "./session.js";
import { button } from "./widgets.js";

/** @import { Answer } from "/web/kit.js" */

/** @typedef {Answer<"GET", "/invites/{code}">} Invite */
/** @typedef {`/guilds/${string}`} GuildPath */

export const words = {
  "invites.title": ["Invite links", "Davet bağlantıları"],
  "invites.none": ["No link leads to this room.", "Bu odaya açılan bir bağlantı yok."],
  "invites.uses": ["Joined by it: {count}", "Bununla katılan: {count}"],
  "invites.until": ["Until {until}", "Bitiş: {until}"],
  "invites.endless": ["Never expires", "Süresiz"],
  "invites.withdraw": ["Withdraw", "Geri çek"],
  "invites.withdraw.code": ["Withdraw {code}", "Geri çek: {code}"],
  "invites.withdraw_all": ["Withdraw all", "Hepsini geri çek"],
};
addWords(words);

/** @param {string} code */
async function withdraw(code) {
  try {
    await api("DELETE", `/invites/${code}`);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { code: cause, retry_after: seconds = 1 } = error;
    if (cause === "UNKNOWN_INVITE") return;
    if (cause !== "RATE_LIMITED") throw error;
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    await withdraw(code);
  }
}

/**
 * `path` is the guild's.
 * @param {GuildPath} path
 */
export async function withdrawAll(path) {
  for (const { code } of await api("GET", `${path}/invites`)) await withdraw(code);
}

/** @param {{path: GuildPath, refresh: () => unknown}} fields @param {Invite[]} invites */
export function invitesCard({ path, refresh }, invites) {
  /** @param {Invite} invite */
  function row({ code, inviter_id, uses, expires_at }) {
    const end = expires_at ? t("invites.until", { until: dateAndTime(expires_at) }) : t("invites.endless");
    const label = { class: "small", "aria-label": t("invites.withdraw.code", { code }), "data-key": code };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("bdi", {}, nameOf(knownUser(inviter_id))),
        h("small", {}, `${code} · ${t("invites.uses", { count: uses })}`),
        h("small", {}, end),
      ),
      button(t("invites.withdraw"), () => withdraw(code).then(refresh), label),
    );
  }
  const all = button(t("invites.withdraw_all"), () => withdrawAll(path).then(refresh), { class: "small" });
  return h(
    "section",
    { class: "card", "aria-label": t("invites.title") },
    h("div", { class: "row between" }, h("h2", {}, t("invites.title")), invites.length > 1 && all),
    invites.length ? h("ul", { class: "members" }, invites.map(row)) : h("p", { class: "muted" }, t("invites.none")),
  );
}
