// The staff's announcement, on the home page.

import { h, redraw, report } from "/web/kit.js";

/** @param {HTMLElement} root @param {import("/web/kit.js").Page} page */
export function mount(root, { api, on }) {
  const element = h("section", { class: "card", role: "status", hidden: true });
  async function draw() {
    const { announcement } = await api("GET", "/announcement");
    element.hidden = !announcement;
    redraw(element, announcement && h("p", { style: { "overflow-wrap": "anywhere" } }, announcement.text));
  }
  const refresh = () => draw().catch((error) => report(error, () => {}));
  on("NOTIFICATION_CREATE", ({ key }) => key === "announcement" && refresh());
  redraw(root, element);
  return refresh();
}
