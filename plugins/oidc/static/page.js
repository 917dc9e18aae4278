// The providers' buttons, and the screen to which a provider sends the browser back.

/** @import { Panels, Screens } from "/web/kit.js" */
/** @import { Config, Stored } from "./buttons.js" */

/** @type {Screens<Config, Stored>} */
export const screens = { oidc: () => import("./arrival.js") };

/** @type {Panels<Config, Stored>} */
export const panels = {
  signin_way: async (page) => (await page.load(import("./buttons.js"))).buttons(page, false),
  account_way: async (page) => (await page.load(import("./buttons.js"))).buttons(page, true),
};
