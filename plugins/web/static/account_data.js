// The account screen's card for exporting and deleting the account.

import { card } from "./account_ways.js";
import { api, isRefusal } from "./api.js";
import { forgetToken } from "./auth.js";
import { h, saveFile } from "./dom.js";
import { addWords, listed, t } from "./language.js";
import { currentPasswordField } from "./new_way.js";
import { go } from "./router.js";
import { giveUpSeat } from "./seating.js";
import { session } from "./session.js";
import { button, dialog, field, form, submit } from "./widgets.js";

/** @import { Api } from "/web/kit.js" */

export const words = {
  "data.title": ["Your data", "Verilerin"],
  "data.id": ["Account ID", "Hesap kimlik no"],
  "data.export": ["Download my data", "Verilerimi indir"],
  "data.delete": ["Delete my account", "Hesabımı sil"],
  "data.delete.warning": ["This cannot be undone.", "Bu işlem geri alınamaz."],
  "data.delete.rooms": [
    "These rooms of yours go too, unless you hand them over first: {names}.",
    "Önce devretmezsen şu odaların da silinir: {names}.",
  ],
  "data.delete.do": ["Delete it for good", "Kalıcı olarak sil"],
};
addWords(words);

/** @param {Api.OwnUser} user @param {boolean} hasPassword */
export function dataCard(user, hasPassword) {
  const download = async () => saveFile(`account-${user.id}.json`, await api("GET", "/users/@me/export"));
  return card(
    t("data.title"),
    field(t("data.id"), { readonly: true, value: user.id, onfocus: ({ target }) => target.select() }),
    h(
      "div",
      { class: "row" },
      button(t("data.export"), download),
      button(t("data.delete"), () => askDeletion(user, hasPassword)),
    ),
  );
}

/** @param {Api.OwnUser} user @param {boolean} hasPassword */
function askDeletion(user, hasPassword) {
  const owned = [...session.guilds.values()].filter((guild) => guild.owner_id === user.id && !guild.temporary);
  /** @param {Api.Confirmation} confirmation */
  async function remove(confirmation) {
    if (!(await giveUpSeat())) return;
    try {
      await api("POST", "/users/@me/delete", confirmation);
    } catch (error) {
      // This refusal comes only after the password was accepted, so no room goes for a wrong one.
      if (!isRefusal(error, "USER_OWNS_GUILDS")) throw error;
      for (const { id } of owned.splice(0)) await api("POST", `/guilds/${id}/delete`);
      await api("POST", "/users/@me/delete", confirmation);
    }
    forgetToken();
    go("#/");
  }
  dialog(
    t("data.delete"),
    h("p", { class: "warning" }, t("data.delete.warning")),
    owned.length > 0 && h("p", {}, t("data.delete.rooms", { names: listed(owned.map(({ name }) => `“${name}”`)) })),
    form(remove, hasPassword && currentPasswordField(), submit(t("data.delete.do"))),
  );
}
