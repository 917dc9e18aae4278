// Choosing the friend with whom to wait as a pair.

import { button, dialog, h } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "partner.ask": ["Who is your partner?", "Eşin kim olsun?"],
  "partner.none": [
    "You have no friends here yet. Tap a name at a table to add one.",
    "Burada henüz arkadaşın yok. Eklemek için masada bir ada dokun.",
  ],
  "error.NOT_FRIENDS": ["Only a friend can be your partner.", "Yalnızca bir arkadaşın eşin olabilir."],
  "partner.online": ["online", "çevrimiçi"],
};

/** @param {Page} page @returns {Promise<string>} The friend's ID, or nothing if the dialog is closed. */
export async function askForPartner({ api, nameOf, t }) {
  const { friends } = await api("GET", "/users/@me/friends");
  const choices = friends
    .filter(({ state }) => state === "friend")
    .sort((one, other) => Number(other.online) - Number(one.online))
    .map(({ user, online }) =>
      button([h("bdi", {}, nameOf(user)), online && h("small", {}, t("partner.online"))], () => box.close(user.id), {
        "data-key": user.id,
      }),
    );
  /** @type {HTMLDialogElement} */
  const box = dialog(t("partner.ask"), h("div", { class: "stack" }, choices.length ? choices : t("partner.none")));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}
