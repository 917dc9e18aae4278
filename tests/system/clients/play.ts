// Plays chess against a bot through the generated types, and prints the result.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const [baseUrl, token, channel_id, connection_id] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: token } });
const params = { path: { channel_id, slot: "T01" } };
const TABLE = "/v1/channels/{channel_id}/table-games/{slot}";

function answer<T>({ data, error }: { data?: T; error?: Schemas["Error"] }): T {
  if (data === undefined) throw new Error(error?.code);
  return data;
}

export const accepted: Schemas["GameAction"][] = [
  { type: "ready" }, { type: "tick" }, { type: "resign" }, { type: "offer_draw" },
];
// @ts-expect-error A chess move needs both squares.
export const incomplete: Schemas["GameAction"] = { type: "move", from: "e2" };
// @ts-expect-error Only a ranked table has the field.
export const ranked = (summary: Schemas["Summary"]): boolean => summary.ranked;
export const hands = (view: Schemas["OkeyView"]) => view.match?.sheet.map((row) => row.result.kind);

answer(await api.POST(TABLE, { params, body: { game: "chess", speed: "slow", connection_id } }));
const seat = { path: { ...params.path, position: 3 } };
let view = answer(await api.PUT(`${TABLE}/bots/{position}`, { params: seat }));
while (!view.summary.result) {
  const game = view.game_view;
  if (game?.game === "chess" && game.legal_moves) {
    const uci = game.legal_moves[0];
    const promotion = uci.length > 4 ? "q" : undefined;
    const action = { type: "move", from: uci.slice(0, 2), to: uci.slice(2, 4), promotion } as const;
    const body = { version: view.summary.version, action };
    view = answer(await api.POST(`${TABLE}/actions`, { params, body }));
  } else {
    await new Promise((resolve) => setTimeout(resolve, 20));
    view = answer(await api.GET(TABLE, { params }));
  }
}
console.log(JSON.stringify(view.summary.result));
