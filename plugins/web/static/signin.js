// Signing in at `#/signin`, and registering at `#/signin/new`.

import { api } from "./api.js";
import { nameField, signIn, usernameFor } from "./auth.js";
import { h, redraw } from "./dom.js";
import { emit } from "./gateway.js";
import { current, t } from "./language.js";
import { panels } from "./plugins.js";
import { errorNotice, go } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session } from "./session.js";
import { site } from "./site.js";
import { readStored, writeStored } from "./storage.js";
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
export function show(root, [isNew], signal) {
  // A guest keeps their rooms and games by adding an email to the account that they have.
  if (isNew && session.user) return go("#/account", { replace: true });
  if (isNew && ["invite", "closed"].includes(site.registration))
    return redraw(root, errorNotice(t(`registration.${site.registration}`)));
  redraw(root, isNew ? registering() : signingIn(signal));
}

/** @param {{token: string}} fields */
async function finishSignIn({ token }) {
  await signIn(token);
  const onward = readStored("after_signin") ?? "#/";
  writeStored("after_signin", null);
  go(onward, { replace: true });
}

/**
 * The password is checked first, so that nobody gives up a game for a sign-in that fails.
 * @param {Record<string, string>} values
 */
async function logIn({ email, password }) {
  const { token } = await api("POST", "/auth/login", { email, password });
  const { id } = await api("GET", "/users/@me", undefined, token);
  if (id === session.user?.id || (await giveUpSeat())) await finishSignIn({ token });
  else await api("POST", "/auth/logout", undefined, token);
}

/** @param {AbortSignal} signal */
function signingIn(signal) {
  return notice(
    t("signin"),
    session.user && !session.user.email && h("p", { class: "warning" }, t("signin.guest")),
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

function registering() {
  /** @param {Record<string, string>} values */
  async function register({ name, email, password }) {
    await finishSignIn(
      await api("POST", "/auth/register", {
        username: usernameFor(name),
        global_name: name.trim(),
        email,
        password,
        settings: { preferred_language: current.tag },
      }),
    );
    emit("user", { emailChanged: true });
  }
  return notice(
    t("register"),
    form(register, nameField(), emailField(), newPasswordField(t("account.password")), submit(t("register"))),
    h("a", { href: "#/signin" }, t("invite.signin")),
  );
}
