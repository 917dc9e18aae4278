// Where a reset link from the staff leads: `#/new-password/TOKEN`.

import { field, form, h, link, notice, redraw, submit } from "/web/kit.js";

/** @import { PageAt } from "/web/kit.js" */

export const words = {
  "password.title": ["Choose a new password", "Yeni bir şifre belirle"],
  "password.new": ["New password", "Yeni şifre"],
  "password.rule": ["8 characters or more", "En az 8 karakter"],
  "password.ends": [
    "This signs out every device, and removes any passkeys and connected accounts.",
    "Bütün cihazlardan çıkış yapılır; varsa geçiş anahtarların ve bağlı hesapların kaldırılır.",
  ],
  "password.set": ["Set the password", "Şifreyi kaydet"],
  "password.done": ["Your password is changed", "Şifren değişti"],
  "password.next": ["Sign in with it and {email}.", "Yeni şifren ve {email} ile giriş yap."],
  signin: ["Sign in", "Giriş yap"],
  "error.UNKNOWN_RESET_LINK": [
    "This link has expired or was used already. Ask the staff for another.",
    "Bu bağlantının süresi dolmuş ya da bağlantı kullanılmış. Yönetimden yenisini iste.",
  ],
};

// The change signs this browser out, which draws the screen again, so the outcome has an address of its own.
const DONE = "done";
/** @type {object | undefined} */
let account;

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export function mount(root, { api, go, t, path: [token = ""] }) {
  if (token === DONE) {
    const next = [account && h("p", {}, t("password.next", account)), link(t("signin"), "#/signin", "primary")];
    return redraw(root, notice(t("password.done"), next));
  }
  /** @param {Record<string, string>} values */
  async function change({ password }) {
    account = await api("POST", "/auth/reset-link", { token, password });
    go(`#/new-password/${DONE}`, { replace: true });
  }
  const rules = { required: true, minlength: 8, maxlength: 256, placeholder: t("password.rule") };
  const input = field(t("password.new"), {
    name: "password",
    type: "password",
    autocomplete: "new-password",
    ...rules,
  });
  redraw(
    root,
    notice(t("password.title"), form(change, input, h("small", {}, t("password.ends")), submit(t("password.set")))),
  );
}
