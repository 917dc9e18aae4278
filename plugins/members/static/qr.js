// A sign-in link as a QR code.

import { h, svg } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "qr.label": ["QR code of the link", "Bağlantının karekodu"],
  "qr.missing": ["For QR codes, the server needs: {command}", "Karekod için sunucuda şu gerekir: {command}"],
};

const QUIET_ZONE = 4;

/** @param {Page} page @param {Api.MembersSignInLink} link */
export function qrCode({ t }, { qr }) {
  if (!qr) return h("small", {}, t("qr.missing", { command: "pip install 'oyunhane[members]'" }));
  const side = qr.length + 2 * QUIET_ZONE;
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, side, side].join(" ");
  return svg(
    "svg",
    { class: "member-qr", role: "img", "aria-label": t("qr.label"), viewBox, "shape-rendering": "crispEdges" },
    svg("path", { d: runs.join("") }),
  );
}
