// `#/forgot`, and the screens that links in mail lead to: `#/verify/TOKEN` and `#/reset/TOKEN`.

import { field, form, h, link, notice, redraw, submit, toast } from "/web/kit.js";

/** @import { PageAt } from "/web/kit.js" */

export const words = {
  "invalid.token": [
    "This link is incomplete, has expired or was used already.",
    "Bu bağlantı eksik, süresi dolmuş ya da daha önce kullanılmış.",
  ],
  "verify.done": ["Your email is verified.", "E-postan doğrulandı."],
  "forgot.send": ["Email me a link", "Bağlantı gönder"],
  "forgot.sent": ["Check your inbox", "Gelen kutuna bak"],
  "forgot.sent.how": [
    "If that address has an account, a link to choose a new password is on its way.",
    "Bu adresle açılmış bir hesap varsa yeni şifre belirleme bağlantısı yolda.",
  ],
  reset: ["Choose a new password", "Yeni bir şifre belirle"],
  "reset.ends": [
    "This signs out every device, and removes any passkeys and connected accounts.",
    "Bütün cihazlardan çıkış yapılır; varsa geçiş anahtarların ve bağlı hesapların kaldırılır.",
  ],
  "reset.done": ["Your password is changed. Sign in with it.", "Şifren değişti. Yeni şifrenle giriş yap."],
  email: ["Email", "E-posta"],
  password: ["New password", "Yeni şifre"],
  "password.rule": ["8 characters or more", "En az 8 karakter"],
  save: ["Save", "Kaydet"],
  signin: ["Sign in", "Giriş yap"],
  home: ["Back to the games", "Oyunlara dön"],
};

/** @type {Record<string, typeof mount>} */
const SCREENS = { forgot, verify, reset };

/** @param {HTMLElement} root @param {PageAt<"screen">} page @returns {unknown} */
export const mount = (root, page) => SCREENS[page.screen](root, page);

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
function forgot(root, { api, t }) {
  /** @param {Record<string, string>} values */
  async function ask({ email }) {
    await api("POST", "/auth/forgot", { email });
    redraw(root, notice(t("forgot.sent"), h("p", {}, t("forgot.sent.how")), link(t("signin"), "#/signin")));
  }
  const email = { name: "email", type: "email", required: true, maxlength: 254, autocomplete: "email" };
  redraw(root, notice(t("forgot"), form(ask, field(t("email"), email), submit(t("forgot.send")))));
}

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
async function verify(root, page) {
  const {
    t,
    path: [token],
  } = page;
  if (token) {
    await page.api("POST", "/auth/verify", { token });
    // The token is spent, so a reload must not send it again.
    history.replaceState({ verified: true }, "", "#/verify");
    // An empty change reads the account again, so that other screens see that it is verified.
    if (page.user) await page.updateUser({});
  }
  const outcome = history.state?.verified ? "verify.done" : "invalid.token";
  redraw(root, notice(t(outcome), link(t("home"), "#/", "primary")));
}

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
function reset(root, { api, go, t, path: [token] }) {
  if (!token) return redraw(root, notice(t("invalid.token"), link(t("forgot.send"), "#/forgot", "primary")));
  /** @param {Record<string, string>} values */
  async function change({ password }) {
    await api("POST", "/auth/reset", { token, password });
    toast(t("reset.done"));
    go("#/signin", { replace: true });
  }
  const password = field(t("password"), {
    name: "password",
    type: "password",
    required: true,
    minlength: 8,
    maxlength: 256,
    autocomplete: "new-password",
    placeholder: t("password.rule"),
  });
  redraw(root, notice(t("reset"), form(change, password, h("small", {}, t("reset.ends")), submit(t("save")))));
}
