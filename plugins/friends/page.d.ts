// What this plugin adds to READY, which the API's documents do not describe.

import type { Api } from "/web/kit.js";

declare module "/web/kit.js" {
  interface Ready {
    challenges?: Api.FriendsInvitation[];
  }
}
