// Why the user cannot take a ranked seat, shown before they ask for one.

import { dateAndTime, h, now, redraw } from "/web/kit.js";

/** @import { Page, Terms } from "/web/kit.js" */
/** @import { Limits } from "./page.js" */

export { words } from "./words.js";

const DAY_MS = 86_400_000;
// An ID is a snowflake: its upper bits count milliseconds from the start of 2015.
/** @param {string} id */
const createdAt = (id) => Number(BigInt(id) >> 22n) + Date.UTC(2015, 0);

/**
 * A warning with every obstacle, or null when there is none. The server's check is the one that counts.
 * @param {Page<Limits>} page
 */
export async function ineligibility({ api, config, plugins, t }) {
  // An operator may have verified or limited the account since it signed in.
  const user = await api("GET", "/users/@me");
  const oldEnoughAt = createdAt(user.id) + config.min_account_age_days * DAY_MS;
  const date = dateAndTime(oldEnoughAt);
  const byMail = user.email ? "ineligible.unverified" : "ineligible.guest";
  const reasons = [
    !user.verified && t(plugins.includes("mail") ? byMail : "ineligible.no_mail"),
    config.min_account_age_days > 0 && now() < oldEnoughAt && t("ineligible.new", { date }),
    user.account_limited && t("refusal.account_limited"),
  ].filter(Boolean);
  if (!reasons.length) return null;
  return h("p", { class: "warning", role: "status" }, [t("ineligible"), ...reasons].join(" "));
}

/**
 * At a ranked table that waits for players, or in the opening dialog while Ranked is ticked.
 * @param {HTMLElement} root @param {Page<Limits> & {terms?: Terms}} page
 */
export async function mount(root, page) {
  const warning = await ineligibility(page);
  const draw = () => redraw(root, page.terms?.ranked !== false && warning);
  page.on("terms", draw);
  draw();
}
