// The top bar: the site's name, the menu, the account and the language.

import { chooseLanguage } from "./account_language.js";
import { h, redraw } from "./dom.js";
import { language, t } from "./language.js";
import { must } from "./must.js";
import { panels } from "./plugins.js";
import { currentPath } from "./router.js";
import { nameOf, session } from "./session.js";
import { site } from "./site.js";
import { avatar } from "./widgets.js";

/** @import { Child } from "/web/kit.js" */

const header = must(document.getElementById("top"));
let headerLife = new AbortController();

/** Plugins add their links to the menu as they load, so the current one is marked on every change. */
function markCurrentLink() {
  for (const link of header.querySelectorAll("a")) {
    if (link.closest("nav") && link.hash.split("/")[1] === currentPath()[0]) link.setAttribute("aria-current", "page");
  }
}

export function drawHeader() {
  headerLife.abort();
  headerLife = new AbortController();
  const { user } = session;
  /** @param {string} name @param {...Child} children */
  const tab = (name, ...children) => h("a", { href: `#/${name}`, "data-key": name }, children);
  const [code, name] = language === "en" ? ["tr", "Türkçe"] : ["en", "English"];
  const label = code.toUpperCase();
  const onclick = () => chooseLanguage(code);
  document.documentElement.lang = language;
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
      h("button", { type: "button", lang: code, "aria-label": `${label}: ${name}`, onclick }, label),
    ),
  );
}

new MutationObserver(markCurrentLink).observe(header, { childList: true, subtree: true });
