// Dragging a tile with a mouse or a finger. A press that does not move stays a click.

import { h } from "/web/kit.js";

const DRAG_PX = 7;

/**
 * What has `data-drag` can be dropped on what has `data-drop`. `drop` gets those two elements.
 * @param {HTMLElement} root
 * @param {{dragStart: (source: HTMLElement) => unknown, drop: (source: HTMLElement, target: HTMLElement) => unknown, signal: AbortSignal}} fields
 */
export function allowDragging(root, { dragStart, drop, signal }) {
  /** @type {{source: HTMLElement, press: PointerEvent, preview?: HTMLElement} | null} */
  let drag = null;

  /** @param {PointerEvent} event @returns {HTMLElement | null | undefined} */
  const targetAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");

  /** @param {Element | null | undefined} target */
  function mark(target) {
    root.querySelector(".hovered")?.classList.remove("hovered");
    target?.classList.add("hovered");
  }

  /** @param {PointerEvent} event */
  function press(event) {
    /** @type {HTMLElement | null} */
    const source = /** @type {Element} */ (event.target).closest("[data-drag]");
    if (source && event.isPrimary && event.button === 0) drag = { source, press: event };
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== drag?.press.pointerId) return;
    const { source, press } = drag;
    if (!drag.preview) {
      const tile = source.querySelector(".tile");
      if (!tile || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PX) return;
      drag.preview = h("div", { class: "drag-preview", "aria-hidden": true }, tile.cloneNode(true));
      root.append(drag.preview);
      // The click that follows then goes to the root, and not to the button that was pressed.
      root.setPointerCapture(event.pointerId);
      source.classList.add("drag-source");
      dragStart(source);
    }
    const { left, top, width } = root.getBoundingClientRect();
    const scale = width / root.offsetWidth;
    const [x, y] = [(event.clientX - left) / scale, (event.clientY - top) / scale];
    Object.assign(drag.preview.style, { left: `${x}px`, top: `${y}px` });
    mark(targetAt(event));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== drag?.press.pointerId) return;
    const { source, preview } = drag;
    drag = null;
    if (!preview) return;
    preview.remove();
    source.classList.remove("drag-source");
    mark(null);
    const target = event.type === "pointerup" && targetAt(event);
    if (target) drop(source, target);
  }

  root.addEventListener("pointerdown", press);
  // Otherwise Chromium treats a quick drag as a fling, and uses the next tap to stop it.
  root.addEventListener("touchmove", (event) => drag?.preview && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}
