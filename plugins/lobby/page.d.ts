// What this plugin adds to READY, which the API's documents do not describe.

import type { Api } from "/web/kit.js";

declare module "/web/kit.js" {
  interface Ready {
    queue?: { entry: Api.LobbyOwnEntry; others: Api.LobbyOwnEntry[]; match: Api.LobbyMatchFound | null };
  }
}
