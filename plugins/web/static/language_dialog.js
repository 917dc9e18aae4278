// Choosing among three languages or more.

import { chooseLanguage } from "./account_language.js";
import { h } from "./dom.js";
import { current, languageNames, t } from "./language.js";
import { button, dialog } from "./widgets.js";

export function showLanguages() {
  const choices = Object.entries(languageNames).map(([tag, name]) =>
    button(name, () => chooseLanguage(tag), {
      lang: tag,
      class: tag === current.tag && "primary",
      "aria-current": tag === current.tag,
    }),
  );
  dialog(t("language"), h("div", { class: "stack" }, choices));
}
