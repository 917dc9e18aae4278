// Signing in and out. All tabs of a browser use the one stored token, and follow changes to it.

import { api, currentToken, Refusal, useToken } from "./api.js";
import { connect, emit, next, on } from "./gateway.js";
import { current, t } from "./language.js";
import { clearSession, session } from "./session.js";
import { readStored, writeStored } from "./storage.js";
import { chooseToken, dropToken, keepToken } from "./tokens.js";
import { field, quietly, toast } from "./widgets.js";

/** @import { Api } from "/web/kit.js" */

let signInsUnderWay = 0;

/** False when a change of account comes from another tab, or from a socket that got through late. */
export const isSigningIn = () => signInsUnderWay > 0;

/** @param {string} name */
const usernameFor = (name) => name.replaceAll("ı", "i").normalize("NFKD").replace(/\W/g, "").slice(0, 32) || "guest";

/** @param {string} name @returns {Api.Registration} */
export const registration = (name) => ({
  username: usernameFor(name),
  global_name: name.trim(),
  settings: { preferred_language: current.tag },
});

export const suggestedName = () =>
  readStored("name") ?? t("guest.name", { number: 100 + Math.floor(Math.random() * 900) });

export const nameField = () =>
  field(t("account.name"), {
    name: "name",
    value: suggestedName(),
    required: true,
    maxlength: 32,
    autocomplete: "nickname",
  });

export function followStoredToken() {
  const token = readStored("token");
  if (token === currentToken()) return;
  const hadUser = session.user;
  useToken(token);
  connect(token);
  clearSession();
  if (hadUser || !token) emit("account");
}

/** Resolves once the stored token's account is online. Otherwise it rejects with the cause. */
export async function restoreSignIn() {
  signInsUnderWay++;
  try {
    followStoredToken();
    while (!session.user) {
      if (!currentToken()) throw new Refusal({ code: "UNAUTHORIZED" });
      if (session.refusal) throw session.refusal;
      const [name, code] = await next(["account", "unreachable"]);
      if (name === "unreachable") throw new Refusal({ code });
    }
  } finally {
    signInsUnderWay--;
  }
}

/**
 * Find the browser's token for this server. It may be in the cookie alone, or set aside from before.
 * @param {{doubting?: boolean}} [options]
 */
export async function recoverToken(options) {
  if (await chooseToken(options)) toast(t("account.set_aside"));
}

/** @param {string} token */
export async function signIn(token) {
  writeStored("token", token);
  await Promise.all([quietly(keepToken(token)), restoreSignIn()]);
}

/** Whether the account could sign in again without this browser. */
export const hasWayIn = async () => (await api("GET", "/users/@me/ways-in")).ways.some(({ works }) => works);

/** Forget this tab's token, which the server has revoked. A newer one that another tab has stored is followed instead. */
export function forgetToken() {
  const token = currentToken();
  const isLatest = readStored("token") === token;
  if (token) quietly(dropToken(token, { alone: !isLatest }));
  if (isLatest) writeStored("token", null);
  followStoredToken();
}

/**
 * Sign in as the browser's account, and make a guest with this name if there is none. A site may take a
 * guest only with an invite's code.
 *
 * No lock is taken, since plain HTTP has no Web Locks. A tab that finds a token stored while it was
 * registering deletes its own unused guest. Two tabs that store at the same instant both follow the later
 * token, which they hear of long before either is online.
 * @param {string} [name] @param {string} [inviteCode]
 */
export async function ensureAccount(name = suggestedName(), inviteCode = undefined) {
  if (!readStored("token")) await recoverToken();
  if (!readStored("token")) {
    const guest = { username: usernameFor(name), global_name: name.trim(), invite_code: inviteCode };
    const { token } = await api("POST", "/auth/register", guest);
    if (!readStored("token")) return signIn(token);
    api("POST", "/users/@me/delete", {}, token).catch(() => {});
  }
  await restoreSignIn();
}

/** The token is kept, so that a guest still has their account once the refusal is over. */
async function explainRefusal() {
  const token = currentToken();
  /** @type {Refusal | null | void} */
  let error = await api("GET", "/users/@me/settings").then(
    () => null,
    (refusal) => refusal,
  );
  if (error?.code === "UNAUTHORIZED")
    error = await recoverToken({ doubting: true }).then(followStoredToken, (refusal) => refusal);
  if (!error || token !== currentToken() || session.online) return;
  const isNews = !session.refusal;
  clearSession();
  session.refusal = error;
  emit(isNews ? "account" : "offline");
}

on("revoked", forgetToken);
on("refused", explainRefusal);
