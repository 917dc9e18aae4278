// The lobby's buttons in the dialog that opens a table.

import { button, h, redraw } from "/web/kit.js";
import { findPlayers } from "./queue.js";

/** @import { PageAt } from "/web/kit.js" */

export const words = {
  "queue.find": ["Find players", "Oyuncu bul"],
  "queue.find.pair": ["Play with a friend as partner", "Bir arkadaşınla eş olarak oyna"],
};

/** @param {HTMLElement} root @param {PageAt<"opening">} page */
export function mount(root, page) {
  const alone = button(page.t("queue.find"), () => findPlayers(page, page.terms, page.name));
  const paired = button(page.t("queue.find.pair"), async () => {
    const partner_id = await (await page.load(import("./partner.js"))).askForPartner(page);
    if (partner_id) await findPlayers(page, { ...page.terms, partner_id });
  });
  function draw() {
    paired.hidden = !(page.user && page.plugins.includes("friends") && page.terms.options?.partners);
  }
  page.on("terms", draw);
  draw();
  redraw(root, h("div", { class: "stack find-players" }, alone, paired));
}
