// The staff's queue of newcomers, at `#/join-requests` and `#/join-requests/STATE`.

import { button, confirm, dateAndTime, h, link, redraw, report, toast } from "/web/kit.js";

/** @import { Api, Page, PageAt } from "/web/kit.js" */

export const words = {
  "queue.title": ["Requests to join", "Katılım başvuruları"],
  "queue.back": ["Staff page", "Yönetim sayfası"],
  "queue.waiting": ["Waiting", "Bekleyen"],
  "queue.admitted": ["Admitted", "Kabul edilen"],
  "queue.refused": ["Refused", "Reddedilen"],
  "queue.empty": ["Nobody.", "Kimse yok."],
  "queue.silent": ["Has written nothing.", "Bir şey yazmadı."],
  "queue.inviter": ["Invited by", "Davet eden:"],
  "queue.invited": ["Has invited", "Davet ettikleri:"],
  "queue.admit": ["Admit", "Kabul et"],
  "queue.refuse": ["Refuse", "Reddet"],
  "queue.refuse.ask": ["Refuse {name}?", "{name} reddedilsin mi?"],
  "queue.done.admit": ["{name} is in.", "{name} kabul edildi."],
  "queue.done.refuse": ["{name} was refused.", "{name} reddedildi."],
  "queue.more": ["Show more", "Daha fazla göster"],
  "error.UNKNOWN_JOIN_REQUEST": ["That request is gone.", "O başvuru artık yok."],
  "error.JOIN_REQUEST_DECIDED": ["The staff have answered this request already.", "Yönetim bu başvuruyu yanıtladı."],
};

const STATES = ["waiting", "admitted", "refused"];
const PAGE_SIZE = 50;

/** @param {Api.PartialUser} user */
const fullName = (user) => `${user.global_name ?? user.username} #${user.discriminator}`;

/** @param {Api.PartialUser} user */
export const accountLink = (user) => h("a", { href: `#/admin/accounts/${user.id}` }, h("bdi", {}, fullName(user)));

/** @param {Page} page @param {Api.MembersJoinRequest} request @param {() => unknown} decided */
export function requestCard({ api, t }, { user, email, state, since, about, inviter }, decided) {
  const name = fullName(user);
  /** @param {"admit" | "refuse"} answer */
  async function decide(answer) {
    if (answer === "refuse" && !(await confirm(t("queue.refuse.ask", { name }), t("queue.refuse")))) return;
    if (answer === "admit") await api("POST", `/admin/join-requests/${user.id}/admit`);
    else await api("POST", `/admin/join-requests/${user.id}/refuse`);
    toast(t(`queue.done.${answer}`, { name }));
    await decided();
  }
  /** @param {"admit" | "refuse"} answer @param {string} [kind] */
  const offer = (answer, kind) =>
    button(t(`queue.${answer}`), () => decide(answer), { class: kind, "data-key": `${answer} ${user.id}` });
  return h(
    "article",
    { class: "card stack", "aria-label": name, style: { "overflow-wrap": "anywhere", overflow: "hidden" } },
    h("strong", {}, accountLink(user)),
    about ? h("p", { dir: "auto" }, about) : state === "waiting" && h("p", { class: "muted" }, t("queue.silent")),
    inviter && h("p", {}, t("queue.inviter"), " ", accountLink(inviter)),
    h("small", {}, [t(`queue.${state}`), dateAndTime(since), email].filter(Boolean).join(" · ")),
    state !== "admitted" &&
      h("div", { class: "row" }, offer("admit", "primary"), state === "waiting" && offer("refuse")),
  );
}

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  const { api, path, t } = page;
  const state = STATES.includes(path[0]) ? path[0] : "waiting";
  const list = h("div", { class: "stack" });
  let pages = 1;
  let readings = 0;

  async function refresh() {
    const reading = ++readings;
    /** @type {Api.MembersJoinRequest[]} */
    const all = [];
    for (let read = 0; read < pages && all.length === read * PAGE_SIZE; read++) {
      const after = all.length ? `&after=${all.at(-1)?.user.id}` : "";
      all.push(...(await api("GET", `/admin/join-requests?state=${state}&limit=${PAGE_SIZE}${after}`)).requests);
    }
    if (reading < readings) return;
    redraw(
      list,
      all.length ? all.map((each) => requestCard(page, each, refresh)) : h("p", { class: "muted" }, t("queue.empty")),
      all.length === pages * PAGE_SIZE && button(t("queue.more"), showMore),
    );
  }

  function showMore() {
    pages++;
    return refresh();
  }

  await refresh();
  page.on("JOIN_REQUESTS_UPDATE", () => refresh().catch(report));
  const tabs = STATES.map((each) =>
    link(t(`queue.${each}`), `#/join-requests/${each}`, each === state ? "small primary" : "small"),
  );
  redraw(
    root,
    h(
      "div",
      { class: "narrow stack" },
      h("a", { href: "#/admin" }, `‹ ${t("queue.back")}`),
      h("h1", {}, t("queue.title")),
      h("div", { class: "row" }, tabs),
      list,
    ),
  );
}
