// Adding a way in: the password comes first, and the device gives it a name.

import { api } from "./api.js";
import { emit } from "./gateway.js";
import { addWords, t } from "./language.js";
import { showScreen } from "./router.js";
import { dialog, field, form, submit } from "./widgets.js";

export const words = {
  "invalid.current_password": ["Your current password is wrong.", "Şu anki şifren yanlış."],
  "account.password.current": ["Current password", "Şu anki şifre"],
  "ways.confirm": ["Enter your password first", "Önce şifreni gir"],
  "ways.continue": ["Continue", "Devam et"],
  "devices.unknown": ["Unknown device", "Bilinmeyen cihaz"],
};
addWords(words);

// A browser also claims to be those below it in these lists.
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser\//,
  Yandex: /YaBrowser\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /Safari\//,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Chromebook: /CrOS/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/**
 * Such as "Safari, iPhone". A client that is no browser goes by its own first word.
 * @param {string | null} agent
 */
export function deviceName(agent) {
  if (!agent) return t("devices.unknown");
  const known = [BROWSERS, SYSTEMS].flatMap(
    (list) => Object.entries(list).find(([, sign]) => sign.test(agent))?.[0] ?? [],
  );
  return known.join(", ") || agent.split(" ")[0].slice(0, 40);
}

export const currentPasswordField = () =>
  field(t("account.password.current"), {
    name: "current_password",
    type: "password",
    required: true,
    maxlength: 256,
    autocomplete: "current-password",
  });

/**
 * Have `work` add a way in, with the account's password if it has one. Unless it gives false, the screen is drawn again.
 * @param {(given: {current_password: string, device: string}) => unknown} work
 */
export async function addWayIn(work) {
  /** @param {Record<string, string>} values */
  async function add({ current_password = "" }) {
    if ((await work({ current_password, device: deviceName(navigator.userAgent) })) === false) return;
    emit("way_added");
    showScreen();
  }
  const { has_password } = await api("GET", "/users/@me/ways-in");
  if (has_password) dialog(t("ways.confirm"), form(add, currentPasswordField(), submit(t("ways.continue"))));
  else await add({});
}
