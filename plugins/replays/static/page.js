// What replays adds to the page: `#/replays`, `#/replays/ID`, the staff's `#/replays/all`, and links to them.

import { h, link } from "/web/kit.js";

/** @import { Panels, Screens } from "/web/kit.js" */

export const words = {
  title: ["Replays", "Tekrarlar"],
  finished: ["Finished games", "Biten oyunlar"],
  "error.EXPORT_UNAVAILABLE": ["This game has no notation.", "Bu oyunun notasyonu yok."],
  "error.UNKNOWN_REPLAY": ["This replay is gone, or is not yours to see.", "Bu tekrar silinmiş ya da görme iznin yok."],
};

/** @type {Screens} */
export const screens = {
  replays({ user, path: [id], signInFirst }) {
    if (!user) return signInFirst();
    if (id === "all") return import("./finished.js");
    return id ? import("./replay.js") : import("./list.js");
  },
};

/** @type {Panels} */
export const panels = {
  menu: ({ t, user }) => user && h("a", { href: "#/replays" }, t("title")),
  staff_tabs: ({ t, role }) => role === "admin" && h("a", { href: "#/replays/all" }, t("finished")),
  result: ({ t, table }) =>
    table?.game_view && table.viewer_position !== null && link(t("title"), "#/replays", "small"),
};
