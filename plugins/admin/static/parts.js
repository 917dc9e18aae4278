// Elements that several of the plugin's screens show.

import { button, form, h, language, redraw, submit } from "/web/kit.js";

const PAGE_SIZE = 50;

export const when = (at) => new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

export const facts = (...pairs) =>
  h(
    "dl",
    { class: "staff-facts" },
    pairs.filter(Boolean).map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );

export const quoted = (text) => h("p", { class: "staff-quote", dir: "auto" }, text);

export const reasonField = (label, { name = "reason", required = true } = {}) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("textarea", { class: "staff-text", name, required, maxlength: 500, rows: 3 }),
  );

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

export const checkbox = (label, name, checked = false) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/** Staff always see the number that tells two people with one name apart. */
export const fullName = (user) => `${user.global_name ?? user.username} #${user.discriminator}`;

/** A link to an account. `id` can also be `key` or `command`, or that of a deleted account. */
export function who({ t }, id, users) {
  if (id === "key" || id === "command") return h("b", {}, t(`actor.${id}`));
  if (!users[id]) return h("i", {}, t("actor.deleted"), id && ` ${id}`);
  return h("a", { href: `#/admin/accounts/${id}` }, h("bdi", {}, fullName(users[id])));
}

/** A list that grows by pages. `rows(reply)` gives each item as `[id, element]`. */
export async function pagedList({ api, t }, path, query, rows) {
  const list = h("ul", { class: "staff-list" });
  const more = button(t("more"), load);
  let cursor = {};
  async function load() {
    const found = rows(await api("GET", `${path}?${new URLSearchParams({ ...query, ...cursor, limit: PAGE_SIZE })}`));
    list.append(...found.map(([, element]) => h("li", {}, element)));
    cursor = { before: found.at(-1)?.[0] };
    more.hidden = found.length < PAGE_SIZE;
  }
  await load();
  return h("div", { class: "stack" }, list.children.length ? list : h("p", { class: "muted" }, t("nothing")), more);
}

/** A search field above its results, which start as those of an empty search. */
export async function searchable(page, label, path, rows) {
  const results = h("div");
  const search = async ({ query }) => redraw(results, await pagedList(page, path, { query }, rows));
  const input = h("input", { type: "search", name: "query", maxlength: 254, "aria-label": label, placeholder: label });
  await search({ query: "" });
  return [form(search, h("div", { class: "share" }, input, submit(page.t("search")))), results];
}
