// A rack's arrangement: one list for both rows, with a token or null in each slot.

import { must } from "/web/kit.js";

/** @typedef {(string | null)[]} Slots */

/** @param {Slots} slots @param {number} slot */
const rowOf = (slots, slot) => Math.floor(slot / (slots.length / 2));

/**
 * The slots of each cluster of tiles between gaps.
 * @param {Slots} slots
 */
export function clustersOf(slots) {
  /** @type {number[][]} */
  const found = [];
  slots.forEach((token, slot) => {
    if (!token) return;
    if (slots[slot - 1] && rowOf(slots, slot - 1) === rowOf(slots, slot)) must(found.at(-1)).push(slot);
    else found.push([slot]);
  });
  return found;
}

/** @param {Slots} slots @param {number} slot */
export const neighbours = (slots, slot) =>
  [slot - 1, slot + 1].filter((other) => rowOf(slots, other) === rowOf(slots, slot));

/** @param {Slots} slots @param {number} slot @param {string | null} token */
export const withSlot = (slots, slot, token) => slots.map((old, index) => (index === slot ? token : old));

/** @param {Slots} slots @param {number} from @param {number} to */
export const swapped = (slots, from, to) => withSlot(withSlot(slots, from, slots[to]), to, slots[from]);

/**
 * Tiles in the way slide towards the nearest gap of their row. In a full row, the two are swapped.
 * @param {Slots} slots @param {number} from @param {number} to
 */
export function moved(slots, from, to) {
  const result = withSlot(slots, from, null);
  const gaps = [...result.keys()].filter((slot) => !result[slot] && rowOf(slots, slot) === rowOf(slots, to));
  if (!gaps.length) return swapped(slots, from, to);
  const [gap] = gaps.sort((a, b) => Math.abs(a - to) - Math.abs(b - to) || b - a);
  result.splice(gap, 1);
  result.splice(to, 0, slots[from]);
  return result;
}

/**
 * Sets from the left with a gap after each, and loose tiles on the right. A set that does not fit joins the loose tiles.
 * @param {string[][]} sets @param {string[]} loose @param {number} width @returns {Slots}
 */
export function laidOut(sets, loose, width) {
  /** @type {Slots[]} */
  const rows = [[], []];
  const rest = [...loose];
  for (const set of [...sets].sort((a, b) => b.length - a.length)) {
    const row = rows.find(({ length }) => length + set.length <= width);
    if (row) row.push(...set, null);
    else rest.push(...set);
  }
  const space = rows.map(({ length }) => Math.max(0, width - length));
  if (rest.length > space[0] + space[1]) return laidOut(sets.slice(1), [...loose, ...sets[0]], width);
  const overflow = rest.length - space[1];
  const upper = rest.splice(0, overflow > 0 ? Math.max(overflow, Math.min(space[0] - 1, rest.length >> 1)) : 0);
  return [upper, rest].flatMap((tail, row) => [
    ...rows[row].slice(0, width),
    ...Array(space[row] - tail.length).fill(null),
    ...tail,
  ]);
}
