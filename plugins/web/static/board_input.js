// What the page does with taps and keys for every board.

/** @import { EventOn } from "/web/kit.js" */

/** @typedef {{at: number, x: number, y: number, dialog: Element | undefined, moved: boolean}} Tap */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/**
 * After a click that sends a move, or opens or closes a dialog, something else is under the finger.
 * The second half of a double tap, or a key that is held down, must not act on it.
 * Returns the function to call when a move is sent.
 * @param {AbortSignal} signal
 */
export function ignoreDoubleTaps(signal) {
  const options = { capture: true, signal };
  let device = "mouse";
  /** @type {Tap | null} */
  let first = null;

  /** @param {MouseEvent} event @param {Tap} earlier */
  function isRepeat({ timeStamp, detail, clientX, clientY }, earlier) {
    // A mouse counts its clicks by the system's own limit. Safari does not count taps.
    if (device === "mouse") return detail > 1;
    return (
      timeStamp - earlier.at < DOUBLE_TAP_MS && Math.hypot(clientX - earlier.x, clientY - earlier.y) < DOUBLE_TAP_PX
    );
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.isTrusted) return;
    if (first && (first.moved || first.dialog !== topDialog()) && isRepeat(event, first)) {
      event.preventDefault();
      event.stopPropagation();
      first = null;
    } else if (device !== "keyboard") {
      first = { at: event.timeStamp, x: event.clientX, y: event.clientY, dialog: topDialog(), moved: false };
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    [device, first] = ["keyboard", null];
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) event.preventDefault();
  }

  addEventListener("pointerdown", (event) => (device = event.pointerType), options);
  addEventListener("keydown", onKey, options);
  addEventListener("click", onClick, options);
  return () => {
    if (first) first.moved = true;
  };
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * An arrow key that the board leaves alone moves the focus to the nearest button that way, within its group.
 * @param {EventOn<HTMLElement, KeyboardEvent>} event
 */
export function moveFocusByArrow(event) {
  const { target, key, currentTarget: board } = event;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(key in ARROWS) || modified || event.defaultPrevented || !target.matches("button")) return;
  const [[right, down], here] = [ARROWS[key], centre(target)];
  const buttons = (target.closest("[role=group]") ?? board).querySelectorAll("button");
  const ahead = [...buttons].flatMap((button) => {
    const { x, y } = centre(button);
    const along = (x - here.x) * right + (y - here.y) * down;
    const aside = Math.abs((x - here.x) * down + (y - here.y) * right);
    return button.matches(":enabled") && button.offsetWidth && along > 1 && aside < along
      ? [{ button, distance: along + aside }]
      : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
  event.preventDefault();
}
