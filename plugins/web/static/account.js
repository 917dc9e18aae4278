import { dataCard } from "./account_data.js";
import { card, devicesCard, waysCard } from "./account_ways.js";
import { api } from "./api.js";
import { forgetToken, hasWayIn, nameField } from "./auth.js";
import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { plainName } from "./names.js";
import { currentPasswordField } from "./new_way.js";
import { panels } from "./plugins.js";
import { go, showScreen } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session, setUser, updateUser } from "./session.js";
import { emailField, newPasswordField } from "./signin.js";
import { button, confirm, form, isToastShown, submit, toast } from "./widgets.js";

/** @import { Api } from "/web/kit.js" */

export const words = {
  signout: ["Sign out", "Çıkış yap"],
  "signout.guest": [
    "You have no way to sign in again, so your rooms and games will be lost. Sign out?",
    "Yeniden giriş yapmanın bir yolu yok; odaların ve oyunların kaybolur. Çıkış yapılsın mı?",
  ],
  "account.profile": ["How others see you", "Masadaki adın"],
  "account.password.new": ["New password", "Yeni şifre"],
  "account.credentials": ["Email and password", "E-posta ve şifre"],
  "account.credentials.why": [
    "You can add these as one more way to sign in.",
    "Bunları da bir giriş yolu olarak ekleyebilirsin.",
  ],
  "account.verified": ["✓ Your email is verified.", "✓ E-postan doğrulandı."],
  "account.unverified": ["Your email is not verified yet.", "E-postan henüz doğrulanmadı."],
  "account.keep": ["Keep this account", "Bu hesabı kalıcı yap"],
  "account.keep.why": [
    "You are a guest, known to this browser alone. Add an email and a password to sign in anywhere.",
    "Misafirsin; seni yalnızca bu tarayıcı tanıyor. Her yerden giriş yapabilmek için e-posta ve şifre ekle.",
  ],
};
addWords(words);

/** @param {HTMLElement} root @param {string[]} _parts @param {AbortSignal} signal */
export async function show(root, _parts, signal) {
  if (!session.user) return go("#/signin", { replace: true });
  const [user, settings, ways, devices] = await Promise.all([
    api("GET", "/users/@me"),
    api("GET", "/users/@me/settings"),
    api("GET", "/users/@me/ways-in"),
    api("GET", "/users/@me/devices"),
  ]);
  if (signal.aborted) return;
  setUser(user);
  session.settings = settings;
  const name = nameField();
  on("user", () => (must(name.querySelector("input")).defaultValue = plainName(must(session.user))), signal);
  redraw(
    root,
    h(
      "div",
      { class: "row between" },
      h("h1", {}, t("nav.account")),
      button(t("signout"), () => signOut(ways)),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        waysCard(ways, signal),
        user.email ? credentials(user, ways) : upgrade(ways),
        devicesCard(devices),
      ),
      h(
        "div",
        { class: "stack" },
        card(
          t("account.profile"),
          form(({ name }) => edit({ global_name: name.trim() }), name, submit(t("save"), { class: "button" })),
        ),
        panels("account", signal),
        dataCard(user, ways.has_password),
      ),
    ),
  );
}

/** @param {Api.UserChange} changes */
async function edit(changes) {
  const { email } = must(session.user);
  await updateUser(changes);
  // A plugin that hears of a new email may already have said more than this.
  if (must(session.user).email === email || !isToastShown()) toast(t("saved"));
  showScreen();
}

/** @param {Api.WayList} list */
function upgrade({ ways, has_password }) {
  const isGuest = !ways.length;
  return card(
    t(isGuest ? "account.keep" : "account.credentials"),
    h("p", { class: "muted" }, t(isGuest ? "account.keep.why" : "account.credentials.why")),
    form(
      edit,
      emailField(),
      newPasswordField(t("account.password")),
      has_password && currentPasswordField(),
      isGuest ? submit(t("account.keep.do")) : submit(t("save"), { class: "button" }),
    ),
    isGuest && h("a", { href: "#/signin" }, t("invite.signin")),
  );
}

/** @param {Api.OwnUser} user @param {Api.WayList} list */
function credentials(user, { has_password }) {
  return card(
    t("account.credentials"),
    h("p", {}, t(user.verified ? "account.verified" : "account.unverified")),
    form(
      ({ password, ...rest }) => edit({ ...rest, password: password || undefined }),
      emailField(user.email),
      newPasswordField(t("account.password.new"), false),
      has_password && currentPasswordField(),
      submit(t("save"), { class: "button" }),
    ),
  );
}

/** @param {Api.WayList} shown Another device may have removed them since. */
async function signOut({ ways }) {
  const canReturn = ways.length > 0 && (await hasWayIn());
  if (!canReturn && !(await confirm(t("signout.guest"), t("signout")))) return;
  if (!(await giveUpSeat())) return;
  await api("POST", "/auth/logout");
  forgetToken();
  go("#/");
}
