/** @import { Variant } from "./chains.js" */

/** @type {Variant} */
export const variant = {
  men: 12,
  lines: [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ],
  menCaptureBackward: true,
  takenPiecesBlock: true,
};
