// Starts the page, and draws what every screen has around it.

import { currentToken } from "./api.js";
import { isSigningIn, restoreSignIn } from "./auth.js";
import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import * as home from "./home.js";
import { language, setLanguage, t } from "./language.js";
import { readStored } from "./storage.js";
import { loadPlugins, panels, pluginScreen } from "./plugins.js";
import { currentPath, go, route, showScreen } from "./router.js";
import { tableHash } from "./seating.js";
import { nameOf, session } from "./session.js";
import { loadSite, readSite } from "./site.js";
import { leaveRoom } from "./voice.js";
import { avatar, link, report, toast } from "./widgets.js";

const seatHash = () => session.seat && tableHash(session.seat.channel_id, session.seat.slot);

const SCREENS = {
  "": () => home,
  room: ([, slot]) => (slot ? import("./table.js") : import("./room.js")),
  invite: () => import("./invite.js"),
  lobby: () => import("./game_lobby.js"),
  account: () => import("./account.js"),
  signin: () => import("./signin.js"),
};

const findScreen = (name, parts) => (Object.hasOwn(SCREENS, name) ? SCREENS[name](parts) : pluginScreen(name));

let headerLife = new AbortController();

/** Plugins add their links to the menu as they load, so the current one is marked on every change. */
function markCurrentLink() {
  for (const link of document.querySelectorAll("#top nav a")) {
    if (link.hash.split("/")[1] === currentPath()[0]) link.setAttribute("aria-current", "page");
  }
}

function drawHeader() {
  headerLife.abort();
  headerLife = new AbortController();
  const { user } = session;
  const tab = (name, ...children) => h("a", { href: `#/${name}`, "data-key": name }, children);
  const [code, name] = language === "en" ? ["tr", "Türkçe"] : ["en", "English"];
  const onclick = () => {
    setLanguage(code);
    showScreen();
  };
  document.documentElement.lang = language;
  redraw(
    document.getElementById("top"),
    h(
      "a",
      { class: "brand", href: "#/" },
      h("img", { src: "/web/tea.svg", alt: "" }),
      h("span", {}, "Oyunhane"),
    ),
    h(
      "nav",
      {},
      h("div", { class: "menu" }, panels("menu", headerLife.signal)),
      user
        ? tab("account", avatar({ name: nameOf(user) }), h("span", { class: "unseen" }, t("nav.account")))
        : tab("signin", t("signin")),
      h("button", { type: "button", lang: code, "aria-label": name, onclick }, code.toUpperCase()),
    ),
  );
  drawBanner();
}

function drawBanner() {
  const away = session.seat &&
    location.hash !== seatHash() && [t("seat.waiting"), link(t("seat.return"), seatHash(), "small")];
  const offline = currentToken() && !session.online;
  const cause = session.problem && session.problem !== "OFFLINE" ? `error.${session.problem}` : "reconnecting";
  redraw(document.getElementById("banner"), offline ? t(cause) : away || null);
}

/** Redraw for a change of account, unless the screen made the change and will carry on by itself. */
function followAccount() {
  if (isSigningIn()) return;
  if (session.user?.email && currentPath()[0] === "signin") go("#/", { replace: true });
  else showScreen({ keepDialogs: Boolean(session.user) });
}

await loadSite();
await loadPlugins();
new MutationObserver(markCurrentLink).observe(document.getElementById("top"), { childList: true, subtree: true });
for (const name of ["offline", "unreachable"]) on(name, drawBanner);
// The banner gives the cause of a failure, and the gateway keeps trying.
if (readStored("token")) await restoreSignIn().catch((error) => report(error, () => {}));

for (const name of ["screen", "account", "user", "online"]) on(name, drawHeader);
on("seat", drawBanner);
on("screen", () => currentPath()[0] === "room" || leaveRoom());
on("account", followAccount);
on("displaced", (roomId) => {
  if (currentPath()[0] !== "room") return;
  toast(t(roomId ? "room.moved" : "room.removed"));
  go(roomId ? `#/room/${roomId}` : "#/");
});
// The monotonic timer can stand still while a device sleeps.
document.addEventListener("visibilitychange", () => document.hidden || readSite().catch(() => {}));

if (session.seat && !currentPath()[0]) history.replaceState(null, "", seatHash());
route(findScreen);
