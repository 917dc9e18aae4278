import { api } from "./api.js";
import { forgetToken } from "./auth.js";
import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { nameField } from "./opening.js";
import { go, showScreen } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session, setUser } from "./session.js";
import { emailField, newPasswordField } from "./signin.js";
import { site } from "./site.js";
import { button, confirm, field, form, submit, toast } from "./widgets.js";

const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

export async function show(root) {
  if (!session.user) return go("#/signin", { replace: true });
  const [user, settings] = await Promise.all([api("GET", "/users/@me"), api("GET", "/users/@me/settings")]);
  setUser(user);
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
          form(
            ({ name }) => edit({ global_name: name.trim() }),
            nameField(),
            submit(t("save"), { class: "button" }),
          ),
        ),
        session.features.ranked && listing(user, settings),
      ),
    ),
  );
}

async function edit(changes) {
  const before = session.user.email;
  setUser(await api("PATCH", "/users/@me", changes));
  toast(t(session.user.email !== before && site.plugins.includes("mail") ? "verify.sent" : "saved"));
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

function credentials(user) {
  const resend = async () => {
    await api("POST", "/auth/verify/resend");
    toast(t("verify.sent"));
  };
  return card(
    t("account.credentials"),
    h(
      "div",
      { class: "row between" },
      h("p", {}, t(user.verified ? "account.verified" : "account.unverified")),
      !user.verified &&
        site.plugins.includes("mail") &&
        button(t("verify.resend"), resend, { class: "small" }),
    ),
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

function listing(user, settings) {
  async function save({ born, hidden }) {
    await api("PATCH", "/users/@me/settings", { table_game_leaderboard_hidden: Boolean(hidden) });
    await edit({ date_of_birth: born || undefined });
  }
  return card(
    t("account.listing"),
    h("p", { class: "muted" }, t("account.listing.why")),
    form(
      save,
      field(t("account.born"), {
        name: "born",
        type: "date",
        min: "1900-01-01",
        value: user.date_of_birth,
        disabled: Boolean(user.date_of_birth),
      }),
      h(
        "label",
        { class: "check" },
        h("input", { type: "checkbox", name: "hidden", checked: settings.table_game_leaderboard_hidden }),
        t("account.hide"),
      ),
      submit(t("save"), { class: "button" }),
    ),
  );
}

async function signOut(user) {
  if (!user.email && !(await confirm(t("signout.guest"), t("signout")))) return;
  if (!(await giveUpSeat())) return;
  await api("POST", "/auth/logout");
  forgetToken();
  go("#/");
}
