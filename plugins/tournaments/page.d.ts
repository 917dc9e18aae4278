// What the plugin adds to READY.

import type { Api } from "/web/kit.js";

declare module "/web/kit.js" {
  interface Ready {
    tournaments?: { calls: Api.TournamentsTableCall[]; entered: Api.TournamentsUpdate[] };
  }
}
