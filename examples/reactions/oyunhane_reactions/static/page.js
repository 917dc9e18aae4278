import { h } from "/web/kit.js";

/** @import { Panels } from "/web/kit.js" */

export const words = {
  slower: ["Wait a moment before the next one.", "Yenisi için biraz bekle."],
};

/** @type {Panels} */
export const panels = {
  table: () => import("./buttons.js"),
  plate(page) {
    const badge = h("span", { class: "reaction", role: "status" });
    /** @type {number | undefined} */
    let timer;
    page.on("REACTION", ({ channel_id, slot, position, emoji }) => {
      if (channel_id !== page.channelId || slot !== page.slot || position !== page.position) return;
      badge.textContent = emoji;
      clearTimeout(timer);
      timer = setTimeout(() => badge.replaceChildren(), 4000);
    });
    return badge;
  },
};
