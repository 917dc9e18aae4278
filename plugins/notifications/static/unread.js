// The count on the bell.

export const changed = new EventTarget();
export let unread = 0;

/** @param {number} count */
export function setUnread(count) {
  unread = count;
  changed.dispatchEvent(new Event("change"));
}
