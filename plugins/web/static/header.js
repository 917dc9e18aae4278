// The top bar: the site's name, the menu, the account and the language.

import { chooseLanguage } from "./account_language.js";
import { loaded } from "./api.js";
import { h, redraw } from "./dom.js";
import { current, languageNames, t } from "./language.js";
import { must } from "./must.js";
import { panels } from "./plugins.js";
import { currentPath } from "./router.js";
import { nameOf, session } from "./session.js";
import { site } from "./site.js";
import { avatar, report } from "./widgets.js";

/** @import { Child } from "/web/kit.js" */

const header = must(document.getElementById("top"));
let headerLife = new AbortController();

/** Plugins add their links to the menu as they load, so the current one is marked on every change. */
function markCurrentLink() {
  for (const link of header.querySelectorAll("a")) {
    if (link.closest("nav") && link.hash.split("/")[1] === currentPath()[0]) link.setAttribute("aria-current", "page");
  }
}

/** Of two languages it offers the other, and of more it opens the list. */
function languageButton() {
  const [other, ...more] = Object.keys(languageNames).filter((tag) => tag !== current.tag);
  const lang = more.length ? current.tag : other;
  const label = lang.split("-")[0].toUpperCase();
  const name = more.length ? t("language") : languageNames[other];
  const work = async () =>
    more.length ? (await loaded(import("./language_dialog.js"))).showLanguages() : chooseLanguage(other);
  const onclick = () => work().catch(report);
  return h("button", { type: "button", lang, "aria-label": `${label}: ${name}`, onclick }, label);
}

export function drawHeader() {
  headerLife.abort();
  headerLife = new AbortController();
  const { user } = session;
  /** @param {string} name @param {...Child} children */
  const tab = (name, ...children) => h("a", { href: `#/${name}`, "data-key": name }, children);
  redraw(
    header,
    h(
      "a",
      { class: ["brand", site.name.length > 10 && "long"], href: "#/" },
      h("img", { src: site.logo, alt: "" }),
      h("span", {}, site.name),
    ),
    h(
      "nav",
      {},
      h("div", { class: "menu" }, panels("menu", headerLife.signal)),
      user
        ? tab("account", avatar({ name: nameOf(user) }), h("span", { class: "unseen" }, t("nav.account")))
        : tab("signin", t("signin")),
      languageButton(),
    ),
  );
}

new MutationObserver(markCurrentLink).observe(header, { childList: true, subtree: true });
