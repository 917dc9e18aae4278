import { dataCard } from "./account_data.js";
import { api } from "./api.js";
import { forgetToken, nameField } from "./auth.js";
import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { plainName } from "./names.js";
import { panels } from "./plugins.js";
import { go, showScreen } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session, setUser, updateUser } from "./session.js";
import { emailField, newPasswordField } from "./signin.js";
import { button, confirm, field, form, isToastShown, submit, toast } from "./widgets.js";

/** @import { Api, Child } from "/web/kit.js" */

export const words = {
  "invalid.current_password": ["Your current password is wrong.", "Şu anki şifren yanlış."],
  signout: ["Sign out", "Çıkış yap"],
  "signout.guest": [
    "A guest cannot sign in again, so your rooms and games will be lost. Sign out?",
    "Misafirler yeniden giriş yapamaz; odaların ve oyunların kaybolur. Çıkış yapılsın mı?",
  ],
  "account.profile": ["How others see you", "Masadaki adın"],
  "account.password.new": ["New password", "Yeni şifre"],
  "account.password.current": ["Current password", "Şu anki şifre"],
  "account.credentials": ["Email and password", "E-posta ve şifre"],
  "account.verified": ["✓ Your email is verified.", "✓ E-postan doğrulandı."],
  "account.unverified": ["Your email is not verified yet.", "E-postan henüz doğrulanmadı."],
  "account.keep": ["Keep this account", "Bu hesabı kalıcı yap"],
  "account.keep.why": [
    "You are a guest, known to this browser alone. Add an email and a password to sign in anywhere.",
    "Misafirsin; seni yalnızca bu tarayıcı tanıyor. Her yerden giriş yapabilmek için e-posta ve şifre ekle.",
  ],
};
addWords(words);

/** @param {string} title @param {...Child} children */
const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

/** @param {HTMLElement} root @param {string[]} _parts @param {AbortSignal} signal */
export async function show(root, _parts, signal) {
  if (!session.user) return go("#/signin", { replace: true });
  const [user, settings] = await Promise.all([api("GET", "/users/@me"), api("GET", "/users/@me/settings")]);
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
      button(t("signout"), () => signOut(user)),
    ),
    h(
      "div",
      { class: "columns" },
      user.email ? credentials(user) : upgrade(),
      h(
        "div",
        { class: "stack" },
        card(
          t("account.profile"),
          form(({ name }) => edit({ global_name: name.trim() }), name, submit(t("save"), { class: "button" })),
        ),
        panels("account", signal),
        dataCard(user),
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

function upgrade() {
  return card(
    t("account.keep"),
    h("p", { class: "muted" }, t("account.keep.why")),
    form(edit, emailField(), newPasswordField(t("account.password")), submit(t("account.keep.do"))),
    h("a", { href: "#/signin" }, t("invite.signin")),
  );
}

/** @param {Api.OwnUser} user */
function credentials(user) {
  return card(
    t("account.credentials"),
    h("p", {}, t(user.verified ? "account.verified" : "account.unverified")),
    form(
      ({ password, ...rest }) => edit({ ...rest, password: password || undefined }),
      emailField(user.email),
      newPasswordField(t("account.password.new"), false),
      field(t("account.password.current"), {
        name: "current_password",
        type: "password",
        required: true,
        maxlength: 256,
        autocomplete: "current-password",
      }),
      submit(t("save"), { class: "button" }),
    ),
  );
}

/** @param {Api.OwnUser} user */
async function signOut(user) {
  if (!user.email && !(await confirm(t("signout.guest"), t("signout")))) return;
  if (!(await giveUpSeat())) return;
  await api("POST", "/auth/logout");
  forgetToken();
  go("#/");
}
