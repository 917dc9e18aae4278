// The place that this plugin has for the panels of others. docs/replays.md has the long form.

import type { AnyAction, Api, Players } from "/web/kit.js";

declare module "/web/kit.js" {
  interface Places {
    replay: {
      replay: Api.ReplaysReplay;
      frames: Api.ReplaysReplayFrame[];
      players: Players;
      /** The reader's, if they played. */
      position: number | null;
      /** The index of the frame that is shown. */
      readonly step: number;
      goTo(step: number): void;
      onStep(listener: () => unknown): void;
      /** Has the board point out an action, until the next step. */
      suggest(action: AnyAction): void;
      describe(event: Api.Event): string;
    };
  }
}
