import { button, redraw, toast } from "/web/kit.js";

/** @import { PageAt } from "/web/kit.js" */

const REACT = 1000;

/** @param {HTMLElement} root @param {PageAt<"table">} page */
export function mount(root, page) {
  /** @param {string} emoji */
  const send = (emoji) => page.send(REACT, { channel_id: page.channelId, slot: page.slot, emoji });
  const draw = () => {
    const offered = page.table?.viewer_position ? (page.ready?.reactions.emoji ?? []) : [];
    redraw(
      root,
      offered.map((emoji) => button(emoji, () => send(emoji), { "data-key": emoji })),
    );
  };
  page.on("table", draw);
  page.on("OP_ERROR", ({ op, status }) => op === REACT && status === 429 && toast(page.t("slower")));
  draw();
}
