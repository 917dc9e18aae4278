// All that someone sees until the staff admit them.

import { form, h, isRefusal, redraw, redrawer, submit, toast } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "waiting.title": ["Your request is waiting", "Başvurun bekliyor"],
  "waiting.how": [
    "The staff will look at it. Come back in this browser, or leave this page open.",
    "Yönetim başvuruna bakacak. Bu tarayıcıdan yeniden gel ya da sayfayı açık bırak.",
  ],
  "waiting.say": ["Tell the staff who you are.", "Yönetime kim olduğunu anlat."],
  "waiting.send": ["Send to the staff", "Yönetime gönder"],
  "waiting.sent": ["The staff can read it now.", "Yönetim artık okuyabilir."],
  "refused.title": ["Your request was refused", "Başvurun reddedildi"],
  "refused.how": [
    "This account is deleted after 30 days, or now if you wish.",
    "Bu hesap 30 gün sonra silinir; istersen hemen de silebilirsin.",
  ],
};

const POLL_MS = 4000;

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, signal, t } = page;
  const { aboutField, asked, introduce } = await page.load(import("./ask.js"));
  const card = h("section", { class: "card stack" });
  const draw = redrawer(card);

  /** @param {Record<string, string>} values */
  async function send({ about }) {
    show(await introduce(page, about));
    toast(t("waiting.sent"));
  }

  /** @param {Api.MembersOwnJoinRequest} request */
  function show({ state, about }) {
    if (state === "admitted") return location.reload();
    draw([state, about], () => [
      h("h1", {}, t(`${state}.title`)),
      state === "waiting" && !about ? h("p", { class: "warning" }, t("waiting.say")) : h("p", {}, t(`${state}.how`)),
      state === "waiting" &&
        form(send, aboutField(t, about), submit(t("waiting.send"), about ? { class: "button" } : {})),
    ]);
  }

  const read = async () => show(await api("GET", "/users/@me/join-request"));
  await asked();
  await read();
  const links = h("div");
  (await page.load(import("./documents.js"))).mount(links, page);
  redraw(root, h("div", { class: "stack" }, card, links));
  // The gateway refuses them, so nothing is pushed.
  const poll = () => document.hidden || read().catch((error) => isRefusal(error) || Promise.reject(error));
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : poll()), POLL_MS);
}
