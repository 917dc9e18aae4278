/** @import { Variant } from "./chains.js" */

/** @type {Variant} */
export const variant = {
  men: 16,
  lines: [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ],
  menCaptureBackward: false,
  takenPiecesBlock: false,
};
