// The staff's page: `#/admin/AREA`, and `#/admin/AREA/ID` for one account or room.

import { h, isRefusal, link, must, notice, redraw } from "/web/kit.js";
import { showAccount } from "./account.js";
import { showAudit } from "./audit.js";
import { showAccounts, showSanctions, showTeam } from "./lists.js";
import { showOverview } from "./overview.js";
import { showReports } from "./reports.js";
import { showRoom, showRooms, showTables } from "./rooms.js";

/** @import { Child, Page, PageAt } from "/web/kit.js" */
/** @import { Staff } from "./parts.js" */

/**
 * @typedef {object} Area
 * @property {(page: Staff) => Promise<Child>} list
 * @property {(page: Staff, id: string) => Promise<Child>} [one]
 * @property {boolean} [forModerators]
 */

export { words } from "./words.js";

/** @type {Record<string, Area>} */
const AREAS = {
  overview: { list: showOverview },
  reports: { list: showReports, forModerators: true },
  accounts: { list: showAccounts, one: showAccount, forModerators: true },
  sanctions: { list: showSanctions, forModerators: true },
  rooms: { list: showRooms, one: showRoom },
  tables: { list: showTables },
  staff: { list: showTeam, forModerators: true },
  audit: { list: showAudit, one: showAudit },
};

/**
 * The role is asked for afresh, since the command line can grant one while the page is open.
 * @param {Page} page
 */
async function readRole({ api, user }) {
  try {
    return (await api("GET", "/admin/staff")).staff.find((each) => each.user.id === user?.id)?.role;
  } catch (error) {
    if (!isRefusal(error, "UNAUTHORIZED")) throw error;
  }
}

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  const { path, t, user } = page;
  const role = await readRole(page);
  if (!role) {
    const command = h("code", {}, `oyunhane admin grant ${must(user).id}`);
    return redraw(root, notice(t("only"), h("p", {}, t("only.how")), command, link(t("home"), "#/")));
  }
  const open = Object.keys(AREAS).filter((name) => role === "admin" || AREAS[name].forModerators);
  const area = open.includes(path[0]) ? path[0] : open[0];
  const { list, one } = AREAS[area];
  const body = h("div", { class: "stack staff" });
  const refresh = async () => redraw(body, await (one && path[1] ? one(staff, path[1]) : list(staff)));
  /** @type {Staff} */
  const staff = Object.assign(Object.create(page), { role, refresh });
  /** @param {string} name */
  const tab = (name) =>
    h("a", { href: `#/admin/${name}`, "aria-current": name === area ? "page" : null }, t(`area.${name}`));
  await refresh();
  redraw(
    root,
    h("h1", { class: "unseen" }, t("staff")),
    h("nav", { class: "staff-tabs", "aria-label": t("staff") }, open.map(tab), page.panels("staff_tabs", { role })),
    body,
  );
}
