// Adding a passkey, and signing in with one: on the sign-in screen, the account screen and the home page.

import { button, h, redraw, toast } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

export const words = {
  "passkey.signin": ["Sign in with a passkey", "Geçiş anahtarıyla giriş yap"],
  "passkey.add": ["Add a passkey", "Geçiş anahtarı ekle"],
  "passkey.added": ["Your passkey is ready.", "Geçiş anahtarın hazır."],
  "passkey.why": [
    "With a passkey you sign in by your fingerprint, face or screen lock. It needs no email or password.",
    "Geçiş anahtarıyla parmak izin, yüzün ya da ekran kilidinle giriş yaparsın. E-posta ya da şifre gerekmez.",
  ],
  "passkey.offer": ["Do not lose your account", "Hesabını kaybetme"],
  "passkey.later": ["Not now", "Şimdi değil"],
  "passkey.unsupported": ["This browser cannot use passkeys.", "Bu tarayıcı geçiş anahtarı kullanamıyor."],
  "passkey.missing": [
    "For passkeys, the site's operator must run: pip install 'oyunhane[members]'",
    "Geçiş anahtarı için site yöneticisi şunu çalıştırmalı: pip install 'oyunhane[members]'",
  ],
  "passkey.elsewhere": ["Passkeys work only at {host}.", "Geçiş anahtarları yalnızca {host} adresinde çalışır."],
  "passkey.stopped": [
    "No passkey was used. It was cancelled, or this device has none for the site.",
    "Geçiş anahtarı kullanılmadı. İşlem iptal edildi ya da bu cihazda bu site için anahtar yok.",
  ],
  "passkey.unmade": [
    "No passkey was made. It was cancelled, or this device has no screen lock.",
    "Geçiş anahtarı oluşturulmadı. İşlem iptal edildi ya da bu cihazda ekran kilidi yok.",
  ],
  "passkey.exists": ["This device has your passkey already.", "Geçiş anahtarın bu cihazda zaten var."],
  "error.PASSKEYS_UNAVAILABLE": [
    "Passkeys need an address that begins with https://, or localhost. They never work at an IP address.",
    "Geçiş anahtarı için adres https:// ile başlamalı ya da localhost olmalı. IP adresinde hiç çalışmaz.",
  ],
  "error.UNKNOWN_PASSKEY_CHALLENGE": ["That took too long. Try again.", "Çok uzun sürdü. Yeniden dene."],
  "error.PASSKEY_REFUSED": ["The site did not accept that passkey.", "Site bu geçiş anahtarını kabul etmedi."],
  "error.UNKNOWN_PASSKEY": [
    "No account here has that passkey. It may have been removed.",
    "Bu geçiş anahtarı buradaki hiçbir hesaba ait değil. Kaldırılmış olabilir.",
  ],
  "error.TOO_MANY_PASSKEYS": [
    "You have too many passkeys. Remove one first.",
    "Çok fazla geçiş anahtarın var. Önce birini kaldır.",
  ],
};

const OFFER_AGAIN_MS = 7 * 86_400_000;

/** @param {string} text */
const decode = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const encode = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** The word that says why passkeys cannot work here, if they cannot. */
function obstacle() {
  if (!isSecureContext || /^[\d.]+$|^\[/.test(location.hostname)) return "error.PASSKEYS_UNAVAILABLE";
  return window.PublicKeyCredential ? null : "passkey.unsupported";
}

/**
 * The browser's credential as JSON. If it gives none, the reader is told why and this resolves to null.
 * @param {Page} page @param {Promise<Credential | null>} asking @param {string} host @param {string} failure
 */
async function answerOf({ t }, asking, host, failure) {
  try {
    const { id, response } = /** @type {PublicKeyCredential} */ (await asking);
    const given = /** @type {Record<string, ArrayBuffer>} */ (/** @type {unknown} */ (response));
    const parts = ["clientDataJSON", "attestationObject", "authenticatorData", "signature"].filter((key) => given[key]);
    const type = /** @type {const} */ ("public-key");
    return { id, rawId: id, type, response: Object.fromEntries(parts.map((key) => [key, encode(given[key])])) };
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    /** @type {Record<string, string>} */
    const causes = { InvalidStateError: "passkey.exists", SecurityError: "passkey.elsewhere" };
    toast(t(causes[error.name] ?? failure, { host }));
    return null;
  }
}

/** @param {Page} page */
async function signIn(page) {
  const { options } = await page.api("POST", "/auth/passkey/options");
  const { challenge, rpId } = /** @type {Record<string, string>} */ (options);
  const asking = navigator.credentials.get({ publicKey: { ...options, challenge: decode(challenge) } });
  const credential = await answerOf(page, asking, rpId, "passkey.stopped");
  if (credential) await page.signIn((await page.api("POST", "/auth/passkey", { challenge, credential })).token);
}

/** @param {Page} page */
const add = (page) =>
  page.addWayIn(async ({ current_password, device }) => {
    const asked = await page.api("POST", "/users/@me/passkeys/options", { current_password });
    const options = /** @type {PublicKeyCredentialCreationOptionsJSON} */ (/** @type {unknown} */ (asked.options));
    const { challenge, user, rp, excludeCredentials = [] } = options;
    const publicKey = /** @type {PublicKeyCredentialCreationOptions} */ ({
      ...options,
      challenge: decode(challenge),
      user: { ...user, id: decode(user.id) },
      excludeCredentials: excludeCredentials.map(({ id }) => ({ type: "public-key", id: decode(id) })),
    });
    const credential = await answerOf(page, navigator.credentials.create({ publicKey }), rp.name, "passkey.unmade");
    if (!credential) return false;
    await page.api("POST", "/users/@me/passkeys", { challenge, credential, name: device, current_password });
    toast(page.t("passkey.added"));
  });

/** @param {Page} page @param {string | null} cause @param {() => HTMLElement} control */
function unlessImpossible({ t }, cause, control) {
  return cause ? h("small", {}, t(cause)) : control();
}

/** @param {Page} page */
export const signInButton = (page) =>
  unlessImpossible(page, obstacle(), () =>
    h(
      "div",
      { class: "stack" },
      button(page.t("passkey.signin"), () => signIn(page)),
    ),
  );

/** @param {Page} page @param {boolean} isInstalled */
export const addButton = (page, isInstalled) =>
  unlessImpossible(page, isInstalled ? obstacle() : "passkey.missing", () =>
    h(
      "div",
      { class: "stack" },
      button(page.t("passkey.add"), () => add(page), { class: "primary" }),
      h("small", {}, page.t("passkey.why")),
    ),
  );

/**
 * The offer on the home page, to someone with something to lose.
 * @param {HTMLElement} root @param {Page} page
 */
export function mount(root, page) {
  const { t, store, user } = page;
  const key = `passkey.later.${user?.id}`;
  if (obstacle() || Date.now() < Number(store.get(key))) return;
  function later() {
    store.set(key, Date.now() + OFFER_AGAIN_MS);
    redraw(root);
  }
  const answers = [button(t("passkey.add"), () => add(page), { class: "primary" }), button(t("passkey.later"), later)];
  redraw(
    root,
    h(
      "section",
      { class: "card stack", "aria-label": t("passkey.offer") },
      h("h2", {}, t("passkey.offer")),
      h("p", {}, t("passkey.why")),
      h("div", { class: "row" }, answers),
    ),
  );
}
