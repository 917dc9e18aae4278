// What this plugin adds to READY, which the API's documents do not describe.

import "/web/kit.js";

declare module "/web/kit.js" {
  interface Ready {
    unread_notifications?: number;
  }
}
