// What follows every way of signing in.

import { api } from "./api.js";
import { signIn } from "./auth.js";
import { go } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session } from "./session.js";
import { readStored, writeStored } from "./storage.js";

/** @param {{token: string}} fields */
export async function finishSignIn({ token }) {
  const from = location.hash;
  await signIn(token);
  // The user may have gone on by themselves meanwhile.
  const onward = location.hash === from ? (readStored("after_signin") ?? "#/") : location.hash;
  writeStored("after_signin", null);
  go(onward, { replace: true });
}

/**
 * Become the account of a new token, and go on. The proof has been checked by now, so nobody gives up a game for a
 * sign-in that fails. Resolves to false if they would rather stay at their table.
 * @param {string} token
 */
export async function switchAccount(token) {
  const isSame = session.user && (await api("GET", "/users/@me", undefined, token)).id === session.user.id;
  const agreed = isSame || (await giveUpSeat());
  await (agreed ? finishSignIn({ token }) : api("POST", "/auth/logout", undefined, token));
  return Boolean(agreed);
}
