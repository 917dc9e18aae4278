// Elements that several of the plugin's screens show.

import { button, dateAndTime, form, h, redraw, submit } from "/web/kit.js";

/** @import { Api, Child, Falsy, Fields, Page, PageAt } from "/web/kit.js" */

/** @typedef {PageAt<"screen"> & {role: Api.AdminAppointment["role"], refresh: () => Promise<void>}} Staff */
/** @typedef {Record<string, Api.PartialUser>} Users */
/** @typedef {[id: string | number, element: HTMLElement]} Row */

const PAGE_SIZE = 50;

/** @param {string} at */
export const when = (at) => dateAndTime(at);

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

/** @param {...[term: string, value: Child] | Falsy} pairs */
export const facts = (...pairs) =>
  h(
    "dl",
    { class: "staff-facts" },
    pairs.map((pair) => (pair ? [h("dt", {}, pair[0]), h("dd", {}, pair[1])] : null)),
  );

/** @param {string} text */
export const quoted = (text) => h("p", { class: "staff-quote", dir: "auto" }, text);

/**
 * The fields of a form that differ from what is stored.
 * @template {Fields} Values
 * @param {Fields} stored @param {Values} entered
 */
export const changesTo = (stored, entered) =>
  /** @type {Partial<Values>} */ (
    Object.fromEntries(Object.entries(entered).filter(([name, value]) => value !== stored[name]))
  );

/** @param {string} label @param {{name?: string, required?: boolean}} [fields] */
export const reasonField = (label, { name = "reason", required = true } = {}) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("textarea", { class: "staff-text", name, required, maxlength: 500, rows: 3 }),
  );

/** @param {string} label @param {string} name @param {(string | number)[][]} options */
export const select = (label, name, options) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value }, text)),
    ),
  );

/** @param {string} label @param {string} name @param {boolean} [checked] */
export const checkbox = (label, name, checked = false) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/**
 * Staff always see the number that tells two people with one name apart.
 * @param {Api.PartialUser} user
 */
export const fullName = (user) => `${user.global_name ?? user.username} #${user.discriminator}`;

/**
 * A link to an account. `id` can also be `key` or `command`, or that of a deleted account.
 * @param {Page} page @param {string | null} id @param {Users} users
 */
export function who({ t }, id, users) {
  if (id === "key" || id === "command") return h("b", {}, t(`actor.${id}`));
  if (!id || !users[id]) return h("i", {}, t("actor.deleted"), id && ` ${id}`);
  return h("a", { href: `#/admin/accounts/${id}` }, h("bdi", {}, fullName(users[id])));
}

/**
 * A list that grows by pages. `readRows(query)` gives the items of one.
 * @param {Page} page @param {Record<string, string>} query @param {(query: string) => Promise<Row[]>} readRows
 */
export async function pagedList({ t }, query, readRows) {
  const list = h("ul", { class: "staff-list" });
  const more = button(t("more"), load);
  /** @type {Record<string, string>} */
  let cursor = {};
  async function load() {
    const found = await readRows(String(new URLSearchParams({ ...query, ...cursor, limit: String(PAGE_SIZE) })));
    list.append(...found.map(([, element]) => h("li", {}, element)));
    cursor = { before: String(found.at(-1)?.[0]) };
    more.hidden = found.length < PAGE_SIZE;
  }
  await load();
  return h("div", { class: "stack" }, list.children.length ? list : h("p", { class: "muted" }, t("nothing")), more);
}

/**
 * A search field above its results, which start as those of an empty search.
 * @param {Page} page @param {string} label @param {(query: string) => Promise<Row[]>} readRows
 */
export async function searchable(page, label, readRows) {
  const results = h("div");
  /** @param {Record<string, string>} values */
  const search = async ({ query }) => redraw(results, await pagedList(page, { query }, readRows));
  const input = h("input", { type: "search", name: "query", maxlength: 254, "aria-label": label, placeholder: label });
  await search({ query: "" });
  return [form(search, h("div", { class: "share" }, input, submit(page.t("search")))), results];
}
