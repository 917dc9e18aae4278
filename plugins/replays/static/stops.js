// The frames at which a replay stops. In the others, such as a draw offer or a Ready, nothing moves.

/** @import { AnyView, Api } from "/web/kit.js" */

/**
 * A view without its clocks, and without whom a match waits for.
 * @param {AnyView} view
 */
const pictureOf = ({ deadline_at, turn_started_at, match, ...rest }) => JSON.stringify([rest, match?.hand]);

/**
 * Indexes of frames. The last is always one, since it has the result.
 * @param {Api.ReplaysReplayFrame[]} frames
 */
export function stopsOf(frames) {
  const pictures = frames.map(({ game_view: view }) => pictureOf(view));
  return [...frames.keys()].filter((index) => pictures[index] !== pictures[index - 1] || index === frames.length - 1);
}
