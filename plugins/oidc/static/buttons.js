// Sending the browser to a provider.

import { button, h } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

/** @typedef {{providers: Record<string, string>, registration: boolean | string}} Config */
/** @typedef {{secret: string, provider: string, userId?: string, adding: boolean}} Attempt */
/** @typedef {{attempt: Attempt | null}} Stored */

export const words = {
  continue: ["Continue with {provider}", "{provider} ile devam et"],
  connect: ["Connect {provider}", "{provider} hesabını bağla"],
  "guest.kept": [
    "The first time, this keeps the account that you are playing with.",
    "İlk seferde bu, şu an oynadığın hesabı korur.",
  ],
  "error.UNKNOWN_PROVIDER": ["The site no longer offers that.", "Site artık bunu sunmuyor."],
  "error.PROVIDER_UNAVAILABLE": [
    "The sign-in service is not answering. Try again later.",
    "Giriş hizmeti yanıt vermiyor. Daha sonra yeniden dene.",
  ],
};

/** @param {Page<Config, Stored>} page @param {boolean} adding Whether it is for the account that is signed in. */
export function buttons({ api, config, store, t, user }, adding) {
  /** @param {string} provider */
  async function leave(provider) {
    const { url, secret } = await api("POST", `/auth/oidc/providers/${provider}/begin`);
    store.set("attempt", { secret, provider, userId: user?.id, adding });
    location.assign(url);
  }
  const all = Object.entries(config.providers).map(([id, provider]) =>
    button(t(adding ? "connect" : "continue", { provider }), () => leave(id)),
  );
  const isGuest = !adding && user && !user.email && !user.verified;
  return all.length > 0 && h("div", { class: "stack" }, all, isGuest && h("small", {}, t("guest.kept")));
}
