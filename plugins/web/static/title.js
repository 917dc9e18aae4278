// The tab's title. An alert takes the place of the screen's own title for as long as it is set.

import { site } from "./site.js";

/** @type {string | null} */
let own = null;
/** @type {string | null} */
let alert = null;

function draw() {
  document.title = [alert ?? own, site.name].filter(Boolean).join(" · ");
}

/** @param {string | null} text */
export function setTitle(text) {
  own = text;
  draw();
}

/** @param {string | null} text */
export function setAlert(text) {
  alert = text;
  draw();
}
