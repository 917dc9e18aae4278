// The address after `#` names the screen. Each is `show(root, parts, signal)` of a module.

import { Refusal } from "./api.js";
import { h, redraw } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { writeStored } from "./storage.js";
import { link, notice } from "./widgets.js";

const screen = document.getElementById("screen");
let screens = {};
let showing = new AbortController();

export const currentPath = () => location.hash.replace(/^#\/?/, "").split("/");

export function route(table) {
  screens = table;
  addEventListener("hashchange", () => showScreen());
  showScreen();
}

/** With `replace`, Back does not return to the screen that is left. */
export function go(hash, { replace = false } = {}) {
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  showScreen();
}

export const errorNotice = (text) => notice(text, link(t("nav.home"), "#/", "primary"));

/** A link that comes back to this screen once signed in. */
export const signInLink = (label, kind) =>
  h("a", { href: "#/signin", class: kind, onclick: () => writeStored("after_signin", location.hash) }, label);

export const signInFirst = () => notice(t("signin.first"), signInLink(t("signin"), "button primary"));

export async function showScreen({ keepDialogs = false } = {}) {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const [name, ...parts] = currentPath();
  const root = h("div", { class: "screen" });
  if (!keepDialogs) for (const box of document.querySelectorAll("dialog")) box.close();
  document.title = "Oyunhane";
  redraw(screen, root);
  if (!document.querySelector("dialog[open]")) screen.focus({ preventScroll: true });
  scrollTo(0, 0);
  emit("screen");
  // Parts go into the paths of requests, so they are held to what an ID, code or token is made of.
  const known = Object.hasOwn(screens, name) && parts.every((part) => /^[\w-]*$/.test(part));
  const load = known && screens[name](parts);
  if (!load) return redraw(root, errorNotice(t("missing.page")));
  try {
    const { show } = await load;
    if (!signal.aborted) await show(root, parts, signal);
  } catch (error) {
    redraw(root, errorNotice(error instanceof Refusal ? error.explain() : t("error.page")));
    if (!(error instanceof Refusal)) throw error;
  }
}
