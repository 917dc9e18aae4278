// What members adds to the page. Each part keeps its screens and their words in modules of its own.

import { h } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

/**
 * A plugin has one panel at each place, so this shows those of several parts as one.
 * @param {Page} page @param {Promise<{mount(root: HTMLElement, page: Page): unknown}>[]} parts
 */
async function together(page, ...parts) {
  const box = h("div", { style: { display: "contents" } });
  for (const part of parts) {
    const { mount } = await page.load(part);
    await mount(box.appendChild(h("div", { style: { display: "contents" } })), page);
  }
  return box;
}

/** @type {Screens} */
export const screens = {};

/** @type {Panels} */
export const panels = {
  account: (page) => together(page),
};
