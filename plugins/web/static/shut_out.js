// What someone sees whose account is shut out, if a plugin has a screen for the cause.

import { dataCard } from "./account_data.js";
import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import { showScreen } from "./router.js";
import { quietly } from "./widgets.js";

/** @import { ScreenModule } from "./router.js" */

/**
 * The account's own data follows the plugin's screen, if the server lets them have it.
 * @param {ScreenModule} screen @returns {ScreenModule}
 */
export const around = (screen) => ({
  async show(root, _parts, signal) {
    const own = h("div");
    on("online", () => showScreen(), signal);
    const reading = Promise.all([api("GET", "/users/@me"), api("GET", "/users/@me/ways-in")]);
    const card = quietly(reading.then(([user, ways]) => dataCard(user, ways.has_password)));
    await screen.show(own, [], signal);
    redraw(root, h("div", { class: "narrow stack" }, own, (await card) || null));
  },
});
