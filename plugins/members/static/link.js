// Where a sign-in link leads: `#/link/TOKEN`. With no token, it asks for the link to be pasted.

import { button, field, form, h, isRefusal, link, notice, redraw, submit } from "/web/kit.js";

/** @import { Page, PageAt } from "/web/kit.js" */

export const words = {
  "link.have": ["I have a card or a link", "Kartım ya da bağlantım var"],
  "link.title": ["Sign in with a link", "Bağlantıyla giriş yap"],
  "link.how": [
    "Scan your card with the phone’s camera, or paste its link here. On a device where you are signed in, your account page can make a link too.",
    "Kartını telefonun kamerasıyla okut ya da bağlantısını buraya yapıştır. Giriş yaptığın bir cihazda, hesap sayfan da bağlantı oluşturabilir.",
  ],
  "link.field": ["Sign-in link", "Giriş bağlantısı"],
  "link.next": ["Continue", "Devam et"],
  "link.welcome": ["Welcome, {name}", "Hoş geldin, {name}"],
  "link.once": [
    "This link works once. Use it on the device and in the browser that you will play on.",
    "Bu bağlantı bir kez çalışır. Oynayacağın cihazda ve tarayıcıda kullan.",
  ],
  "link.other": [
    "This browser is signed in as {name}, and will leave that account. If it is your guest account and you want its games, first ask the staff to join the two.",
    "Bu tarayıcıda {name} olarak giriş yapılmış; o hesaptan çıkılacak. O senin misafir hesabınsa ve oyunlarını istiyorsan, önce yönetimden ikisini birleştirmesini iste.",
  ],
  "link.same": ["You are signed in here already.", "Burada zaten giriş yapmışsın."],
  "link.still": ["You are still signed in as {name}.", "{name} olarak girişin sürüyor."],
  "link.use": ["Sign in", "Giriş yap"],
  "link.home": ["Go to the games", "Oyunlara git"],
  "error.UNKNOWN_SIGN_IN_LINK": [
    "This link has expired or was used already. Ask the staff for another.",
    "Bu bağlantının süresi dolmuş ya da bağlantı kullanılmış. Yönetimden yenisini iste.",
  ],
};

/** Under the sign-in form, this is only the way here. @param {HTMLElement} root @param {Page | PageAt<"screen">} page */
export async function mount(root, page) {
  if (!("path" in page)) return redraw(root, h("a", { href: "#/link" }, page.t("link.have")));
  const [token] = page.path;
  redraw(root, token ? await welcome(page, token) : pasting(page));
}

/** A page on an iPhone's home screen has no address bar, and the camera opens links in Safari. @param {PageAt<"screen">} page */
function pasting({ go, t }) {
  /** @param {Record<string, string>} values */
  const follow = ({ link }) => go(`#/link/${link.replace(/.*\//s, "").replace(/[^\w-]/g, "")}`);
  const input = field(t("link.field"), { name: "link", required: true, autocomplete: "off", maxlength: 250 });
  return notice(t("link.title"), h("p", {}, t("link.how")), form(follow, input, submit(t("link.next"))));
}

/** Messengers open links to make a preview, so only the tap spends it. @param {PageAt<"screen">} page @param {string} token */
async function welcome(page, token) {
  const { api, t, user } = page;
  const home = link(t("link.home"), "#/", "primary");
  const owner = await api("POST", "/auth/link/owner", { token }).catch((error) => {
    if (!isRefusal(error, "UNKNOWN_SIGN_IN_LINK")) throw error;
  });
  // Many will scan their card again, simply to find the site.
  const still = user && h("p", {}, t("link.still", { name: page.nameOf(user) }));
  if (!owner) return notice(t("link.title"), h("p", {}, t("error.UNKNOWN_SIGN_IN_LINK")), still, home);
  const title = t("link.welcome", { name: owner.global_name ?? owner.username });
  if (owner.id === user?.id) return notice(title, h("p", {}, t("link.same")), home);
  const use = async () => page.signIn((await api("POST", "/auth/link", { token })).token);
  return notice(
    title,
    h("p", {}, t("link.once")),
    user && h("p", { class: "warning" }, t("link.other", { name: page.nameOf(user) })),
    button(t("link.use"), use, { class: "primary" }),
  );
}
