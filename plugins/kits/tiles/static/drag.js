// Carrying a tile with a mouse or a finger. A press that does not travel stays a click.

import { h } from "/web/kit.js";

const TRAVEL = 7;

/** What has `data-drag` can be let go over what has `data-drop`. `drop` gets those two elements. */
export function allowDragging(root, { lift, drop, signal }) {
  let drag = null;

  const targetAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");

  function mark(target) {
    root.querySelector(".hovered")?.classList.remove("hovered");
    target?.classList.add("hovered");
  }

  function press(event) {
    const source = event.target.closest("[data-drag]");
    if (source && event.isPrimary && event.button === 0) drag = { source, press: event };
  }

  function travel(event) {
    if (event.pointerId !== drag?.press.pointerId) return;
    const { source, press } = drag;
    if (!drag.dragged) {
      const tile = source.querySelector(".tile");
      if (!tile || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < TRAVEL) return;
      drag.dragged = h("div", { class: "dragged", "aria-hidden": true }, tile.cloneNode(true));
      root.append(drag.dragged);
      // The click that follows then goes to the root, and not to the button that was pressed.
      root.setPointerCapture(event.pointerId);
      source.classList.add("lifted");
      lift(source);
    }
    const { left, top } = root.getBoundingClientRect();
    Object.assign(drag.dragged.style, { left: `${event.clientX - left}px`, top: `${event.clientY - top}px` });
    mark(targetAt(event));
  }

  function release(event) {
    if (event.pointerId !== drag?.press.pointerId) return;
    const { source, dragged } = drag;
    drag = null;
    if (!dragged) return;
    dragged.remove();
    source.classList.remove("lifted");
    mark(null);
    const target = event.type === "pointerup" && targetAt(event);
    if (target) drop(source, target);
  }

  root.addEventListener("pointerdown", press);
  // Left alone, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  root.addEventListener("touchmove", (event) => drag?.dragged && event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("pointermove", travel, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}
