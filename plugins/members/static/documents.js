// Links to the operator's terms, privacy notice and address.

import { h, redraw } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */
/** @import { Config } from "./page.js" */

export const words = {
  "document.terms": ["Terms", "Koşullar"],
  "document.privacy": ["Privacy notice", "Gizlilik bildirimi"],
  "document.contact": ["Contact", "İletişim"],
};

/**
 * A link names its version, so that what someone reads is what they accept.
 * @param {Page} page @param {Record<string, string>} versions
 */
export const documentLinks = ({ t }, versions) =>
  Object.entries(versions).map(([name, version]) =>
    h(
      "a",
      { href: `/${name}?version=${version}`, target: "_blank", style: { color: "inherit" } },
      t(`document.${name}`),
    ),
  );

/** @param {HTMLElement[]} links */
export const dotted = (links) => links.map((each, index) => [index > 0 && " · ", each]);

/** @param {HTMLElement} root @param {Page} page */
export function mount(root, page) {
  const { documents, contact } = /** @type {Config} */ (page.config);
  const links = documentLinks(page, documents);
  const href = `mailto:${contact?.split("@").map(encodeURIComponent).join("@")}`;
  if (contact) links.push(h("a", { href, title: contact, style: { color: "inherit" } }, page.t("document.contact")));
  redraw(root, links.length > 0 && h("p", { style: { "text-align": "center" } }, dotted(links)));
}
