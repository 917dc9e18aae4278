// The chat window. It is docked beside the game, so that the reader can play while it is open.

import { button, h, isRefusal, redraw } from "/web/kit.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { countBadge } from "./inbox.js";
import { explain } from "./words.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Inbox, RoomPage } from "./inbox.js" */

export { words } from "./words.js";

// Controls that reorder text could make a message read as someone else's. Scripts need none of them.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const TOWER_OF_MARKS = /(\p{M}{4})\p{M}+/gu;

/** @param {string} text */
const readable = (text) => text.replace(DIRECTION_CONTROLS, "").replace(TOWER_OF_MARKS, "$1");

/** @param {RoomPage} page @param {Inbox} inbox @param {() => unknown} close */
export async function chatWindow(page, inbox, close) {
  const { t, signal } = page;
  const room = new Conversation(page, null, draw);
  const table = page.slot ? new Conversation(page, page.slot, draw) : null;
  // It stays true through a drop, so that what is typed for the table never goes to the room.
  let isAtTable = inbox.isAdmitted;
  let chosen = table;
  const current = () => (isAtTable && page.table && chosen) || room;

  /** @param {unknown} error */
  const inWords = (error) =>
    isRefusal(error, "CHAT_NOT_AT_TABLE") && !inbox.isAdmitted && page.table?.summary.status !== "ended"
      ? t("rejoining")
      : explain(error, t);
  const { input, problem, phrases, form } = composer(page, send, inWords);
  const tabs = h("div", { class: "chat-tabs" });
  const earlier = button(t("older"), () => reporting(current().loadOlder()), { class: "small" });
  const list = h("div", { role: "log", "aria-label": t("chat") });
  const note = h("p", { class: "muted" });
  const scroller = h(
    "div",
    { class: "chat-messages", tabindex: 0, onscroll: markRead },
    h("div", {}, earlier, list, note),
  );
  const closer = button("×", close, { class: "small chat-close", "aria-label": t("close") });
  const box = h(
    "section",
    { class: "chat-window", "aria-label": t("chat"), hidden: true },
    h("div", {}, h("div", { class: "chat-choices" }, tabs, phrases), scroller, problem, form, closer),
  );
  /** @type {WeakMap<Api.ChatMessage, {name: string, element: HTMLElement}>} */
  const lines = new WeakMap();

  /** @param {Promise<unknown>} work */
  const reporting = (work) => work.catch((error) => (problem.textContent = inWords(error)));

  /** @param {string} content @param {string} nonce */
  function send(content, nonce) {
    scroller.scrollTop = 0;
    return current().send(content, nonce);
  }

  /** The inbox asks for this again once the connection is back, and once the table admits the reader. */
  async function reload() {
    isAtTable ||= inbox.isAdmitted;
    draw();
    if (box.hidden || (current() === table && !inbox.isAdmitted)) return;
    problem.replaceChildren();
    await reporting(current().load());
  }

  /** @param {boolean} open @param {boolean} asked */
  function show(open, asked) {
    box.hidden = !open;
    scroller.scrollTop = 0;
    // Focusing the input would bring up a phone's keyboard for someone who only wants to read.
    if (open && asked) (matchMedia("(pointer: fine)").matches ? input : closer).focus({ preventScroll: true });
    reload();
  }

  /** A message is read once it has been drawn, with the end of its list in view, in a tab that the reader sees. */
  function markRead() {
    const isAtEnd = scroller.scrollTop > -10;
    if (box.hidden || document.hidden || !isAtEnd || document.querySelector("dialog[open]")) return;
    const conversation = current();
    const last = inbox.unread.filter(({ id }) => conversation.messages.some((each) => each.id === id)).at(-1);
    if (!last) return;
    conversation.markRead(last.id);
    inbox.dropUpTo(last.slot, last.id);
  }

  /** @param {Api.ChatMessage} message */
  function line(message) {
    const { id, author, content } = message;
    const person = { id: author.id, name: readable(page.nameOf(author)), messageId: id };
    const drawn = lines.get(message);
    if (drawn?.name === person.name) return drawn.element;
    const onclick = () => page.showPerson(person, page.channelId);
    const name = h("button", { type: "button", class: "name-button", onclick }, h("bdi", {}, person.name));
    const element = h("p", {}, name, " ", h("bdi", {}, readable(content)));
    lines.set(message, { name: person.name, element });
    return element;
  }

  /** @param {Conversation} conversation @param {string} label */
  function tab(conversation, label) {
    const count = inbox.unread.filter((each) => each.slot === conversation.slot).length;
    const choose = () => {
      chosen = conversation;
      scroller.scrollTop = 0;
      return reload();
    };
    const pressed = String(conversation === current());
    return button([label, countBadge(count)], choose, { class: "small", "aria-pressed": pressed, "data-key": label });
  }

  function draw() {
    if (box.hidden) return;
    const { messages, hasOlder } = current();
    redraw(tabs, table && isAtTable && page.table && [tab(table, t("table")), tab(room, t("room"))]);
    input.placeholder = t(current() === room ? "message.room" : "message.table");
    showInOrder(list, messages.map(line));
    earlier.hidden = !hasOlder;
    const { ranked, status } = page.table?.summary ?? {};
    const withheld = ranked && status === "playing" && t(page.table?.viewer_position ? "quiet" : "withheld");
    note.textContent = withheld || (messages.length ? "" : t("nothing"));
    markRead();
  }

  // A dialog's `close` does not bubble.
  for (const type of ["visibilitychange", "close"])
    document.addEventListener(type, markRead, { signal, capture: true });
  page.on("names", draw);
  inbox.addEventListener("change", draw);
  inbox.addEventListener("stale", reload);
  box.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  await page.dock(box);
  return { show };
}

/**
 * Lines that are already there stay, so that a screen reader announces only the new ones.
 * @param {Element} parent @param {Element[]} children
 */
function showInOrder(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
