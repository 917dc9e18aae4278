// What friends add to the page. Every visit loads this file, so the rest comes when it is needed.

import { h } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

export const words = { title: ["Friends", "Arkadaşlar"] };

const line = h("div", { role: "status" });
/** @param {Page} page */
const invitations = (page) => page.load(import("./invitations.js"));

/** @param {Page} page */
export function start(page) {
  page.on("READY", async ({ challenges = [] }) => {
    if (challenges.length || line.firstChild) (await invitations(page)).replace(page, line, challenges);
  });
  page.on("CHALLENGE_CREATE", async (made) => (await invitations(page)).add(page, line, made));
  page.on("CHALLENGE_DELETE", async (closed) => (await invitations(page)).remove(page, line, closed));
}

/** @type {Screens} */
export const screens = {
  friends: (page) => (page.user ? import("./screen.js") : page.signInFirst()),
  profile: () => import("./profile.js"),
};

/** @type {Panels} */
export const panels = {
  notice(page) {
    if (line.firstChild) invitations(page).then(({ draw }) => draw(page, line));
    return line;
  },
  home: ({ user }) => user && import("./home.js"),
  person: ({ user }) => user && import("./person.js"),
  // On a phone, the bar of an ended table has no room for another button.
  table: ({ on }) =>
    new Promise((resolve) => on("table", (view) => view?.summary.result && resolve(import("./after_game.js")))),
};
