// What review adds to the page: a panel in each replay, and the way there from a table's result.

import { button } from "/web/kit.js";

/** @import { Page, Panels } from "/web/kit.js" */

export const words = {
  ask: ["Review", "İncele"],
  "error.REVIEW_UNAVAILABLE": ["This game cannot be reviewed.", "Bu oyun incelenemiyor."],
};

/** @param {Page} page @param {string} id */
async function review({ api, go }, id) {
  await api("POST", `/table-games/replays/${id}/review`);
  go(`#/replays/${id}`);
}

/** @type {Panels<{games: string[]}>} */
export const panels = {
  replay: ({ config, replay }) => config.games.includes(replay.game) && import("./panel.js"),
  result(page) {
    const { config, t, table } = page;
    const id = table?.viewer_position !== null && table?.game_id;
    return (
      id && config.games.includes(table.summary.game) && button(t("ask"), () => review(page, id), { class: "small" })
    );
  },
};
