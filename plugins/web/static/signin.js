// Signing in at `#/signin`, and registering at `#/signin/new`.

import { api } from "./api.js";
import { hasWayIn, nameField, registration } from "./auth.js";
import { h, redraw } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { finishSignIn, switchAccount } from "./new_token.js";
import { panels } from "./plugins.js";
import { errorNotice, go } from "./router.js";
import { session } from "./session.js";
import { site } from "./site.js";
import { field, form, notice, submit } from "./widgets.js";

/** @param {string | null} [value] */
export const emailField = (value) =>
  field(t("account.email"), {
    name: "email",
    type: "email",
    value,
    required: true,
    maxlength: 254,
    autocomplete: "email",
  });

/** @param {string} label @param {boolean} [required] */
export const newPasswordField = (label, required = true) =>
  field(label, {
    name: "password",
    type: "password",
    required,
    minlength: 8,
    maxlength: 256,
    autocomplete: "new-password",
    placeholder: t("account.password.rule"),
  });

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [isNew], signal) {
  // A guest keeps their rooms and games by adding an email to the account that they have.
  if (isNew && session.user) return go("#/account", { replace: true });
  if (isNew && ["invite", "closed"].includes(site.registration))
    return redraw(root, errorNotice(t(`registration.${site.registration}`)));
  const isGuest = Boolean(session.user) && !(await hasWayIn());
  redraw(root, isNew ? registering(signal) : signingIn(isGuest, signal));
}

/** @param {Record<string, string>} values */
const logIn = async ({ email, password }) =>
  switchAccount((await api("POST", "/auth/login", { email, password })).token);

/** @param {boolean} isGuest @param {AbortSignal} signal */
function signingIn(isGuest, signal) {
  return notice(
    t("signin"),
    isGuest && h("p", { class: "warning" }, t("signin.guest")),
    panels("signin_way", signal, { isNew: false }),
    form(
      logIn,
      emailField(),
      field(t("account.password"), {
        name: "password",
        type: "password",
        required: true,
        maxlength: 256,
        autocomplete: "current-password",
      }),
      submit(t("signin")),
    ),
    panels("signin", signal),
    site.registration !== "closed" && h("a", { href: "#/signin/new" }, t("register")),
  );
}

/** @param {AbortSignal} signal */
function registering(signal) {
  /** @param {Record<string, string>} values */
  async function register({ name, email, password }) {
    await finishSignIn(await api("POST", "/auth/register", { ...registration(name), email, password }));
    emit("user", { emailChanged: true });
  }
  return notice(
    t("register"),
    panels("signin_way", signal, { isNew: true }),
    form(register, nameField(), emailField(), newPasswordField(t("account.password")), submit(t("register"))),
    h("a", { href: "#/signin" }, t("invite.signin")),
  );
}
