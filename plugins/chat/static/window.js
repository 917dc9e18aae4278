// The chat window. On the reader's turn it shrinks to one line, so that it never covers the board.

import { button, h, redraw } from "/web/kit.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { countBadge, inbox, isShown, setUnread } from "./inbox.js";
import { explain } from "./words.js";

/** @import { Api } from "/web/kit.js" */
/** @import { RoomPage } from "./inbox.js" */

export { words } from "./words.js";

// Controls that reorder text could make a message read as someone else's. Scripts need none of them.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const TOWER_OF_MARKS = /(\p{M}{4})\p{M}+/gu;

/** @param {string} text */
const readable = (text) => text.replace(DIRECTION_CONTROLS, "").replace(TOWER_OF_MARKS, "$1");

/** @param {HTMLElement} opener @param {RoomPage} page */
export function chatWindow(opener, page) {
  const { t } = page;
  const room = new Conversation(page, null, draw);
  const table = page.slot ? new Conversation(page, page.slot, draw) : null;
  const isAtTable = () => Boolean(page.table?.viewer_position || page.table?.spectating);
  let chosen = table;
  const current = () => (isAtTable() && chosen) || room;

  const { input, problem, phrases, form } = composer(page, (...message) => current().send(...message));
  const tabs = h("div", { class: "chat-tabs" });
  const earlier = button(t("older"), () => reporting(current().loadOlder()), { class: "small" });
  const list = h("div", { role: "log", "aria-label": t("chat") });
  const note = h("p", { class: "muted" });
  const scroller = h("div", { class: "chat-messages", tabindex: 0 }, earlier, list, note);
  const closer = button("×", toggle, { class: "small chat-close", "aria-label": t("close") });
  const box = h(
    "section",
    { class: "chat-window", "aria-label": t("chat"), hidden: true },
    tabs,
    closer,
    scroller,
    problem,
    phrases,
    form,
  );
  /** @type {WeakMap<Api.ChatMessage, {name: string, element: HTMLElement}>} */
  const lines = new WeakMap();

  /** @param {Promise<unknown>} work */
  const reporting = (work) => work.catch((error) => (problem.textContent = explain(error, t)));
  const reload = () => box.hidden || reporting(current().load());

  async function toggle() {
    box.hidden = !box.hidden;
    opener.setAttribute("aria-expanded", String(!box.hidden));
    // Focusing the input would bring up a phone's keyboard for someone who only wants to read.
    (box.hidden ? opener : matchMedia("(pointer: fine)").matches ? input : closer).focus();
    fit();
    await reload();
  }

  function fit() {
    box.classList.remove("one-line");
    const board = page.myTurn && document.querySelector(".board")?.getBoundingClientRect();
    const own = box.getBoundingClientRect();
    const covers =
      board && own.left < board.right && own.right > board.left && own.top < board.bottom && own.bottom > board.top;
    box.classList.toggle("one-line", Boolean(covers));
    const { top, height } = opener.getBoundingClientRect();
    box.style.setProperty("--line-top", `${top}px`);
    box.style.setProperty("--line-height", `${height}px`);
    draw();
    scroller.scrollTop = scroller.scrollHeight;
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
    const count = inbox.unread.filter((each) => isShown(page, each) && each.slot === conversation.slot).length;
    const choose = () => {
      chosen = conversation;
      fit();
      return reload();
    };
    const pressed = String(conversation === current());
    return button([label, countBadge(count)], choose, { class: "small", "aria-pressed": pressed, "data-key": label });
  }

  function draw() {
    if (box.hidden) return;
    const { messages, hasOlder, slot } = current();
    /** @param {Api.ChatMessage} each */
    const read = (each) => isShown(page, each) && each.slot === slot;
    if (!box.classList.contains("one-line") && inbox.unread.some(read)) {
      setUnread(inbox.unread.filter((each) => !read(each)));
    }
    redraw(tabs, table && isAtTable() && tab(table, t("table")), tab(room, t("room")));
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    showInOrder(list, messages.map(line));
    earlier.hidden = !hasOlder;
    const { ranked, status } = page.table?.summary ?? {};
    const withheld = ranked && status === "playing" && t(page.table?.viewer_position ? "quiet" : "withheld");
    note.textContent = withheld || (messages.length ? "" : t("nothing"));
    if (atEnd) scroller.scrollTop = scroller.scrollHeight;
  }

  /** @type {string | undefined} */
  let shown;
  let wasMyTurn = page.myTurn;
  page.on("table", () => {
    // A table's talk ends with it, and what spectators wrote may come when its game does.
    const now = [isAtTable(), page.table?.summary.status].join();
    if (now !== shown) reload();
    shown = now;
    if (page.myTurn !== wasMyTurn) fit();
    wasMyTurn = page.myTurn;
  });
  page.on("online", reload);
  page.on("CHAT_BLOCKS_UPDATE", reload);
  page.on("names", draw);
  const { signal } = page;
  inbox.changed.addEventListener("change", draw, { signal });
  addEventListener("resize", fit, { signal });
  box.addEventListener("keydown", ({ key }) => key === "Escape" && toggle());
  signal.addEventListener("abort", () => box.remove());
  document.body.append(box);
  return { toggle };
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
