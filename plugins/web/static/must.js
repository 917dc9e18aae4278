/**
 * A value that is known to be there, though its type allows otherwise. It throws if it is not.
 * @template Value
 * @param {Value | null | undefined} value @returns {Value}
 */
export function must(value) {
  if (value == null) throw new TypeError(`A value that must be there is ${value}`);
  return value;
}
