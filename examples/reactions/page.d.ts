// What this plugin adds to the gateway, for an editor that checks its browser code.

import type { Seat } from "/web/kit.js";

declare module "/web/kit.js" {
  interface Ops {
    1000: Seat & { emoji: string };
  }
  interface Dispatches {
    REACTION: Seat & { emoji: string; position: number };
  }
  interface Ready {
    reactions: { emoji: string[] };
  }
}
