// Starts the page.

import { followAccountLanguage, redrawingAfter, restoreLanguage } from "./account_language.js";
import { needsReload } from "./api.js";
import { followStoredToken, isSigningIn, recoverToken, restoreSignIn } from "./auth.js";
import { drawBanner, seatHash } from "./banner.js";
import { on, onEach } from "./gateway.js";
import { drawHeader } from "./header.js";
import * as home from "./home.js";
import { t } from "./language.js";
import { loadPlugins, pluginScreen } from "./plugins.js";
import { currentPath, go, route, showScreen } from "./router.js";
import { session } from "./session.js";
import { loadSite, readTime } from "./site.js";
import { readStored } from "./storage.js";
import { leaveRoom } from "./voice.js";
import { quietly, toast } from "./widgets.js";

/** @import { FindScreen, ScreenModule } from "./router.js" */

/** @type {Record<string, (parts: string[]) => ScreenModule | Promise<ScreenModule>>} */
const SCREENS = {
  "": () => home,
  room: ([, slot]) =>
    slot === "members" ? import("./room_members.js") : slot ? import("./table.js") : import("./room.js"),
  invite: () => import("./invite.js"),
  lobby: () => import("./game_lobby.js"),
  account: () => import("./account.js"),
  signin: () => import("./signin.js"),
};

/** The screen that a plugin has for the refusal with which the account is shut out. */
const refusalScreen = () => session.refusal && pluginScreen(session.refusal.code);

/** @type {FindScreen} */
function findScreen(name, parts) {
  if (!Object.hasOwn(SCREENS, name)) return pluginScreen(name);
  const screen = (name !== "signin" || parts[0]) && refusalScreen();
  return screen ? import("./shut_out.js").then(({ around }) => around(screen)) : SCREENS[name](parts);
}

/** Redraw for a change of account, unless the screen made the change and will carry on by itself. */
function followAccount() {
  if (isSigningIn()) return refusalScreen() && go("#/", { replace: true });
  if (session.user?.email && currentPath()[0] === "signin") go("#/", { replace: true });
  else showScreen({ keepDialogs: Boolean(session.user) });
}

await Promise.all([Promise.all([loadSite(), restoreLanguage()]).then(loadPlugins), quietly(recoverToken())]);
// Another tab's sign-in is followed only from here on, or plugins could miss READY.
addEventListener("storage", followStoredToken);
// A page in the back-forward cache gets no storage events.
addEventListener("pageshow", ({ persisted }) => persisted && followStoredToken());
// The banner gives the cause of a failure, and the gateway keeps trying.
if (readStored("token")) await quietly(restoreSignIn());

await followAccountLanguage();
on("account", redrawingAfter(followAccountLanguage));
onEach(["screen", "account", "user", "online"], () => {
  drawHeader();
  drawBanner();
});
on("screen", () => currentPath()[0] === "room" || leaveRoom());
on("account", followAccount);
on("online", () => needsReload() && location.reload());
addEventListener("online", () => needsReload() && location.reload());
// Work in the background may find the server out of reach, which the banner already says.
addEventListener("unhandledrejection", (event) => event.reason?.code === "OFFLINE" && event.preventDefault());
on("displaced", (roomId) => {
  if (currentPath()[0] !== "room") return;
  toast(t(roomId ? "room.moved" : "room.removed"));
  go(roomId ? `#/room/${roomId}` : "#/");
});
// The monotonic timer can stand still while a device sleeps.
document.addEventListener("visibilitychange", () => document.hidden || readTime().catch(() => {}));

if (session.seat && !currentPath()[0]) history.replaceState(null, "", seatHash());
route(findScreen);
