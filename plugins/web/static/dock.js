// Room beside the screen for a plugin's window. dock.css lays it out.

import { h } from "./dom.js";
import { must } from "./must.js";
import { applyStyles } from "./site.js";

// With less height than this, as under a keyboard, all but the game and the window gives way.
const CRAMPED_UPRIGHT_PX = 480;
const CRAMPED_SIDEWAYS_PX = 260;
const SIDEWAYS = matchMedia("(min-width: 540px) and (orientation: landscape)");

const dock = h("aside", { class: "dock" });
const view = must(visualViewport);

/** A phone's keyboard covers the page without making it smaller, so the page follows what can be seen of it. */
function followView() {
  const [height, top] = view.scale > 1.01 ? [innerHeight, 0] : [view.height, view.offsetTop];
  document.body.style.setProperty("--view-height", `${height}px`);
  document.body.style.setProperty("--view-top", `${top}px`);
  dock.classList.toggle("cramped", height < (SIDEWAYS.matches ? CRAMPED_SIDEWAYS_PX : CRAMPED_UPRIGHT_PX));
}

/**
 * The dock takes room only while one of its elements is not `hidden`.
 * @param {HTMLElement} element @param {AbortSignal} signal
 */
export async function addToDock(element, signal) {
  await styled;
  if (signal.aborted) return;
  dock.append(element);
  signal.addEventListener("abort", () => element.remove());
  const screen = must(document.querySelector("#screen > .screen"));
  if (dock.parentNode !== screen) screen.append(dock);
}

const styled = applyStyles({ styles: ["/web/dock.css"] }, new AbortController().signal);
for (const type of ["resize", "scroll"]) view.addEventListener(type, followView);
SIDEWAYS.addEventListener("change", followView);
followView();
