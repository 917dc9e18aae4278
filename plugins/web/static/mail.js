// `#/forgot`, and where the links in mail lead: `#/verify/TOKEN` and `#/reset/TOKEN`.

import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { currentPath, go } from "./router.js";
import { emailField, newPasswordField } from "./signin.js";
import { form, link, notice, submit, toast } from "./widgets.js";

const VERIFIED = "#/verify";

export const show = (root, [token]) => ({ forgot, verify, reset })[currentPath()[0]](root, token);

function forgot(root) {
  async function ask(values) {
    await api("POST", "/auth/forgot", values);
    redraw(root, notice(t("forgot.sent"), h("p", {}, t("forgot.sent.how")), link(t("signin"), "#/signin")));
  }
  redraw(root, notice(t("forgot"), form(ask, emailField(), submit(t("forgot.send")))));
}

async function verify(root, token) {
  if (token) {
    await api("POST", "/auth/verify", { token });
    // The token is spent, so a reload must not send it again.
    history.replaceState({ verified: true }, "", VERIFIED);
  }
  redraw(
    root,
    notice(
      t(history.state?.verified ? "verify.done" : "invalid.token"),
      link(t("nav.home"), "#/", "primary"),
    ),
  );
}

function reset(root, token = "") {
  async function change({ password }) {
    await api("POST", "/auth/reset", { token, password });
    toast(t("reset.done"));
    go("#/signin", { replace: true });
  }
  redraw(
    root,
    notice(t("reset"), form(change, newPasswordField(t("account.password.new")), submit(t("save")))),
  );
}
