// The line in which a message is typed, and the phrases that take one tap.

import { button, h, isRefusal } from "/web/kit.js";
import { PHRASES } from "./words.js";

/** @import { RoomPage } from "./inbox.js" */

const MAX_CHARACTERS = 500;

const newNonce = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Typed text stays until the server has stored it. `send(content, nonce)` rejects with a refusal.
 * @param {RoomPage} page @param {(content: string, nonce: string) => Promise<unknown>} send
 * @param {(error: unknown) => string} explain
 */
export function composer(page, send, explain) {
  const { t, store, channelId } = page;
  const userId = page.user?.id;
  /** @type {HTMLElement} */
  const problem = h("p", { class: "chat-problem", role: "alert", onclick: () => problem.replaceChildren() });
  const input = h("input", {
    "aria-label": t("message"),
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const draft = store.get("draft");
  if (draft && draft.userId === userId && draft.channelId === channelId) input.value = draft.text;
  // Sending the same text again after a lost answer uses the same nonce, so it is not said twice.
  let nonce = newNonce();
  let sending = false;
  input.addEventListener("input", () => {
    nonce = newNonce();
    problem.replaceChildren();
    store.set("draft", { userId, channelId, text: input.value });
  });

  /** @param {string} content @param {string} nonce */
  async function say(content, nonce) {
    const count = [...content].length;
    problem.textContent = count > MAX_CHARACTERS ? t("long", { count }) : "";
    if (problem.textContent) return false;
    try {
      await send(content, nonce);
      return true;
    } catch (error) {
      problem.textContent = isRefusal(error, "INVALID_FORM_BODY") ? t("empty") : explain(error);
      return false;
    }
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const typed = input.value;
    if (!typed.trim()) problem.textContent = t("empty");
    if (sending || !typed.trim()) return;
    sending = true;
    const said = await say(typed.trim(), nonce).finally(() => (sending = false));
    if (!said) return;
    input.value = input.value.startsWith(typed) ? input.value.slice(typed.length) : input.value;
    input.dispatchEvent(new Event("input"));
  }

  /** @param {string} key */
  const phrase = (key) => button(t(key), () => say(t(key), newNonce()), { class: "small" });
  // Pressing it leaves the focus in the input, or a phone's keyboard would close and move the button away.
  const sendButton = h(
    "button",
    { class: "button small primary", "aria-label": t("send"), onmousedown: (event) => event.preventDefault() },
    "↑",
  );
  return {
    input,
    problem,
    phrases: h("div", { class: "chat-phrases" }, PHRASES.map(phrase)),
    form: h("form", { class: "chat-form", onsubmit }, input, sendButton),
  };
}
