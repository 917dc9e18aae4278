// The standing line that asks someone to accept the operator's documents.

import { button, h, redraw } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */
/** @import { Config } from "./page.js" */

export const words = {
  "agree.new": ["Please read:", "Lütfen oku:"],
  "agree.changed": ["Changed:", "Değişti:"],
  "agree.do": ["I accept", "Kabul ediyorum"],
  "agree.do.age": ["I am {age} or older, and accept", "En az {age} yaşındayım, kabul ediyorum"],
};

/** @param {HTMLElement} root @param {Page<Config>} page */
export async function mount(root, page) {
  const { api, config, t } = page;
  const { documentLinks, dotted } = await page.load(import("./documents.js"));

  /** @param {Api.MembersAgreements} agreements */
  function draw({ accepted, due }) {
    const links = documentLinks(page, due);
    const accept = async () => draw(await api("POST", "/users/@me/agreements", due));
    const label = config.min_age && !accepted.length ? t("agree.do.age", { age: config.min_age }) : t("agree.do");
    redraw(
      root,
      links.length > 0 &&
        h(
          "div",
          { role: "status", style: { "flex-wrap": "wrap" } },
          h("span", {}, t(accepted.length ? "agree.changed" : "agree.new"), " ", dotted(links)),
          button(label, accept, { class: "small" }),
        ),
    );
  }

  draw(await api("GET", "/users/@me/agreements"));
}
