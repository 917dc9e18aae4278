// What `/web/kit.js` means to an editor: the kit itself, and every type that a board or a panel needs.

export * from "../static/kit.js";
export type * as Api from "./api.js";
export * from "./board.js";
export * from "./elements.js";
export * from "./game.js";
export * from "./page.js";
export * from "./server.js";
