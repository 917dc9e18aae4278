// What someone sees whose account is shut out, if a plugin has a screen for the cause.

import "./account.js"; // For its words.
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
    const [user] = await Promise.all([quietly(api("GET", "/users/@me")), screen.show(own, [], signal)]);
    redraw(root, h("div", { class: "narrow stack" }, own, user ? dataCard(user) : null));
  },
});
