// Choosing a list, seeing it as the server read it, and importing it.

import { button, field, form, h, locale, redraw, report, submit } from "/web/kit.js";

/** @import { Api, Child, EventOn, Page } from "/web/kit.js" */

const PIECE_BYTES = 48_000;
const MAX_BYTES = 8 * 2 ** 20;
const ROWS_AT_ONCE = 500;

/** @param {Page} page @param {File} file */
async function upload({ api }, file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const upload_id = Math.random().toString(36).slice(2);
  const pieces = Math.ceil(bytes.length / PIECE_BYTES) || 1;
  for (let index = 0; index < pieces; index++) {
    const piece = bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    await api("PUT", "/admin/members/upload", { upload_id, index, data: btoa(String.fromCharCode(...piece)) });
  }
  return { upload_id, pieces };
}

/** The month is spelled out, so that a wrong reading shows. @param {Page} page @param {Api.MembersListedPerson[]} people */
function table({ t }, people) {
  const days = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeZone: "UTC" });
  const rows = h("tbody");
  const more = button(t("import.more"), addRows);
  /** @param {Api.MembersListedPerson} person */
  const row = ({ row, name, email, date_of_birth, new: isNew }) =>
    h(
      "tr",
      {},
      h("td", {}, row),
      h("td", {}, h("bdi", {}, name), !isNew && h("small", {}, ` ${t("import.known")}`)),
      h("td", {}, date_of_birth && days.format(new Date(date_of_birth))),
      h("td", {}, email),
    );
  function addRows() {
    const shown = rows.children.length;
    rows.append(...people.slice(shown, shown + ROWS_AT_ONCE).map(row));
    more.hidden = rows.children.length === people.length;
  }
  addRows();
  const headings = ["row", "name", "born", "email"].map((name) => h("th", {}, t(`import.${name}`)));
  const box = { class: "member-preview", tabindex: 0, role: "region", "aria-label": t("import.file") };
  return h("div", box, h("table", {}, h("thead", {}, h("tr", {}, headings)), rows), more);
}

/** @param {Api.MembersImportedList} list */
const countNew = ({ people }) => people.filter((person) => person.new).length;

/** @param {Page} page @param {() => Promise<void>} imported */
export function importing(page, imported) {
  const { api, t } = page;
  const outcome = h("div", { class: "stack" });
  /** @param {...Child} children */
  const show = (...children) => redraw(outcome, ...children);
  /** @param {string} text */
  const refuse = (text) => show(h("p", { class: "fault", role: "alert" }, text));
  /** @param {File} file */
  async function preview(file) {
    if (file.size > MAX_BYTES) return refuse(t("refusal.list_too_big"));
    show(h("p", { role: "status" }, t("import.reading")));
    const sent = await upload(page, file);
    const list = await api("POST", "/admin/members/import", { ...sent, dry_run: true });
    async function store() {
      const added = countNew(await api("POST", "/admin/members/import", sent));
      await imported();
      show(h("p", { role: "status" }, t("import.done", { added })));
    }
    const facts = { count: list.people.length, added: countNew(list), source: `${file.name} (${list.source})` };
    show(h("p", {}, t("import.read", facts)), table(page, list.people), form(store, submit(t("import.do"))));
  }
  /** @param {EventOn<HTMLInputElement>} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    target.disabled = true;
    if (file) await preview(file).catch((error) => report(error, refuse));
    // The same file can then be chosen again, once its fault is mended.
    Object.assign(target, { value: "", disabled: false });
  }
  const accept = ".xlsx,.xls,.csv,.tsv,.txt";
  return [h("p", {}, t("import.how")), field(t("import.file"), { type: "file", accept, onchange }), outcome];
}
