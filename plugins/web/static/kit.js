// All that a game or a plugin may import from the page. docs/boards.md describes each name.

export { countdown, now } from "./clock.js";
export { h, redraw, redrawer, saveFile, svg } from "./dom.js";
export { language, listed } from "./language.js";
export { button, choice, confirm, dialog, field, form, link, notice } from "./widgets.js";
export { person, report, shareLink, submit, toast } from "./widgets.js";
