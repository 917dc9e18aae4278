// Keeps the reader's language in their account's `preferred_language`, where a plugin declares that.

import { language, setLanguage } from "./language.js";
import { showScreen } from "./router.js";
import { session, updateSettings } from "./session.js";
import { readStored } from "./storage.js";
import { report } from "./widgets.js";

/** A failure is not shown: the page has changed its own language all the same. */
function save() {
  if (session.settings && "preferred_language" in session.settings && session.settings.preferred_language !== language)
    updateSettings({ preferred_language: language }).catch((error) => report(error, () => {}));
}

/** @param {string} code */
export function chooseLanguage(code) {
  setLanguage(code);
  save();
  showScreen();
}

/** An account with no language takes the page's, and a browser with no choice takes the account's. */
export function followAccountLanguage() {
  const kept = session.settings?.preferred_language;
  if (!kept || typeof kept !== "string") save();
  else if (kept !== language && ["en", "tr"].includes(kept) && !readStored("language")) setLanguage(kept);
}
