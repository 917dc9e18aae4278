// All that a game's board or lobby may import from the page. docs/web.md describes each name.

export { countdown, now } from "./clock.js";
export { h, redraw, svg } from "./dom.js";
export { language } from "./language.js";
export { button, choice, confirm, dialog, field, form, person, shareLink, toast } from "./widgets.js";
