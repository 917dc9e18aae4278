// Back from a provider, at `#/oidc/PROVIDER/ANSWER`: sign in, join the identity to this account, or make a new one.

import { button, field, form, h, isRefusal, link, notice, redraw, submit, toast } from "/web/kit.js";

/** @import { Api, PageAt } from "/web/kit.js" */
/** @import { Attempt, Config, Stored } from "./buttons.js" */

/** @typedef {PageAt<"screen", Config, Stored>} Here */
/** @typedef {Api.OidcProvenIdentity & Attempt} Proven */

export const words = {
  checking: ["Signing you in…", "Giriş yapılıyor…"],
  back: ["Go back", "Geri dön"],
  unknown: ["No account here uses {label} yet", "{label} henüz buradaki bir hesaba bağlı değil"],
  add: ["Connect it to {name}", "{name} hesabına bağla"],
  added: ["You can now sign in with {provider}.", "Artık {provider} ile giriş yapabilirsin."],
  name: ["Your name", "Adın"],
  create: ["Create an account", "Hesap aç"],
  "have.account": [
    "If you have an account already, sign in to it the usual way, and connect {provider} on its page.",
    "Zaten hesabın varsa ona her zamanki gibi giriş yap ve hesap sayfasından {provider} hesabını bağla.",
  ],
  "only.invited": [
    "This site is by invitation. Join by an invite link first, and then connect {provider} on your account's page.",
    "Bu siteye davetle girilir. Önce bir davet bağlantısıyla katıl, sonra hesap sayfandan {provider} hesabını bağla.",
  ],
  closed: ["This site takes no new players.", "Bu site yeni oyuncu almıyor."],
  "error.PROVIDER_REFUSED": ["The sign-in was refused or cancelled.", "Giriş reddedildi ya da iptal edildi."],
  "error.UNKNOWN_SIGN_IN": [
    "This sign-in has expired, or was begun in another browser. Start again.",
    "Bu girişin süresi dolmuş ya da başka bir tarayıcıda başlatılmış. Baştan başla.",
  ],
  "error.IDENTITY_TAKEN": ["That is connected to an account here already.", "Bu zaten buradaki bir hesaba bağlı."],
  "error.UNKNOWN_IDENTITY": ["That is no longer connected to an account.", "Bu artık bir hesaba bağlı değil."],
  "error.TOO_MANY_IDENTITIES": [
    "You have connected too many. Remove one first.",
    "Çok fazla hesap bağladın. Önce birini kaldır.",
  ],
};

/**
 * A code works once, so this outlasts a redrawing of the screen.
 * @type {Proven | undefined}
 */
let proven;

/** @param {string} packed @returns {Record<string, string>} */
function unpack(packed) {
  try {
    return JSON.parse(atob(packed.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return {};
  }
}

/** @param {HTMLElement} root @param {Here} page */
export async function mount(root, page) {
  const { t, store } = page;
  await page.load(import("./buttons.js"));
  const [provider, packed] = page.path;
  const attempt = store.get("attempt");
  /** @param {string} cause */
  const fail = (cause) => redraw(root, notice(cause, link(t("back"), page.user ? "#/account" : "#/signin", "primary")));
  page.setPath("");
  if (!packed) return proven ? choose(root, page, proven) : fail(t("error.UNKNOWN_SIGN_IN"));
  if (attempt?.provider !== provider) return fail(t("error.UNKNOWN_SIGN_IN"));
  const { state, code, iss } = unpack(packed) ?? {};
  if (!state || !code) return fail(t("error.PROVIDER_REFUSED"));
  redraw(root, notice(t("checking")));
  try {
    const sent = { secret: attempt.secret, state, code, iss };
    proven = { ...attempt, ...(await page.api("POST", `/auth/oidc/providers/${provider}/finish`, sent)) };
    store.set("attempt", null);
    if (proven.known && proven.adding) return fail(t("error.IDENTITY_TAKEN"));
    await carryOn(root, page, proven);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    fail(error.explain());
  }
}

/** @param {HTMLElement} root @param {Here} page @param {Proven} identity */
async function carryOn(root, page, identity) {
  if (identity.known) return enter(page, await page.api("POST", "/auth/oidc/login", { ticket: identity.ticket }));
  // A member who is signed in at a shared computer must not be given the identity of whoever comes next.
  const isSame = page.user && page.user.id === identity.userId;
  const isGuest = async () => !page.user?.verified && !(await page.api("GET", "/users/@me/ways-in")).ways.length;
  const joins = isSame && (identity.adding || (await isGuest()));
  choose(root, page, identity);
  if (joins) await add(page, identity);
}

/** @param {Here} page @param {Api.SignedIn} signedIn */
async function enter(page, { token }) {
  proven = undefined;
  if (!(await page.signIn(token))) page.go("#/", { replace: true });
}

/** @param {Here} page @param {Proven} identity */
const add = (page, { ticket, provider }) =>
  page.addWayIn(async ({ current_password }) => {
    await page.api("POST", "/users/@me/identities", { ticket, current_password });
    proven = undefined;
    page.go("#/account", { replace: true });
    toast(page.t("added", { provider: page.config.providers[provider] }));
  });

/** @param {HTMLElement} root @param {Here} page @param {Proven} identity */
function choose(root, page, identity) {
  const { t, config, user } = page;
  const provider = config.providers[identity.provider];
  /** @param {Record<string, string>} values */
  async function register({ name }) {
    const sent = { ticket: identity.ticket, account: page.registration(name) };
    await enter(page, await page.api("POST", "/auth/oidc/register", sent));
  }
  const name = { name: "name", value: identity.name || page.suggestedName(), required: true, maxlength: 32 };
  const asNewcomer =
    config.registration && config.registration !== "invite"
      ? form(register, field(t("name"), name), submit(t("create"), user ? { class: "button" } : {}))
      : h("p", {}, t(config.registration ? "only.invited" : "closed", { provider }));
  redraw(
    root,
    notice(
      t("unknown", { label: identity.label }),
      user && button(t("add", { name: page.nameOf(user) }), () => add(page, identity), { class: "primary" }),
      !identity.adding && asNewcomer,
      !user && h("small", {}, t("have.account", { provider })),
      h("a", { href: user ? "#/account" : "#/signin" }, t("back")),
    ),
  );
}
