// The address after `#` names the screen. A screen is a module that exports `show(root, parts, signal)`.

import { loaded, Refusal } from "./api.js";
import { h, redraw } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { writeStored } from "./storage.js";
import { setTitle } from "./title.js";
import { link, notice } from "./widgets.js";

/** @typedef {{show: (root: HTMLElement, parts: string[], signal: AbortSignal) => unknown}} ScreenModule */
/** @typedef {(name: string, parts: string[]) => ScreenModule | Promise<ScreenModule> | undefined} FindScreen */

const screenRoot = must(document.getElementById("screen"));
/** @type {FindScreen | undefined} */
let findScreen;
let showing = new AbortController();

export const currentPath = () => location.hash.replace(/^#\/?/, "").split("/");

/**
 * `find(name, parts)` gives the module of a screen, or a promise of it, or nothing.
 * @param {FindScreen} find
 */
export function route(find) {
  findScreen = find;
  addEventListener("hashchange", () => showScreen());
  showScreen();
}

/**
 * With `replace`, Back does not return to the screen that is left.
 * @param {string} hash @param {{replace?: boolean}} [fields]
 */
export function go(hash, { replace = false } = {}) {
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  // A plugin can ask for a screen while the page is still starting.
  if (findScreen) showScreen();
}

/** @param {string} text */
export const errorNotice = (text) => notice(text, link(t("nav.home"), "#/", "primary"));

/**
 * A link that comes back to this screen once signed in.
 * @param {string} label @param {string} [kind]
 */
export const signInLink = (label, kind) =>
  h("a", { href: "#/signin", class: kind, onclick: () => writeStored("after_signin", location.hash) }, label);

export const signInFirst = () => notice(t("signin.first"), signInLink(t("signin"), "button primary"));

export async function showScreen({ keepDialogs = false } = {}) {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const [name, ...parts] = currentPath();
  const root = h("div", { class: "screen" });
  if (!keepDialogs) for (const box of document.querySelectorAll("dialog")) box.close();
  setTitle(null);
  redraw(screenRoot, root);
  if (!document.querySelector("dialog[open]")) screenRoot.focus({ preventScroll: true });
  scrollTo(0, 0);
  emit("screen");
  // Parts go into the paths of requests, so they may hold only the characters of an ID, code or token.
  if (!parts.every((part) => /^[\w-]*$/.test(part))) return redraw(root, errorNotice(t("missing.link")));
  try {
    const module = await loaded(findScreen?.(name, parts));
    if (!module) redraw(root, errorNotice(t("missing.page")));
    else if (!signal.aborted) await module.show(root, parts, signal);
  } catch (error) {
    redraw(root, errorNotice(explainFailure(error)));
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * While a screen opens, its only input is the address, so an invalid request means a damaged link.
 * @param {unknown} error
 */
function explainFailure(error) {
  if (!(error instanceof Refusal)) return t("error.page");
  const invalid = error.code === "INVALID_FORM_BODY" && !t.has(`invalid.${error.errors?.[0]?.path}`);
  return invalid || error.code === "NOT_FOUND" ? t("missing.link") : error.explain();
}
