// This browser's push subscription, and the card that explains it before the browser asks.

import { button, h, must, redraw } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

export const words = {
  "push.title": ["On this device", "Bu cihazda"],
  "push.why": [
    "We can tell you when a game needs you, even while this page is closed. Your browser will ask first.",
    "Bir oyun seni beklediğinde, bu sayfa kapalıyken bile haber verebiliriz. Tarayıcın önce izin isteyecek.",
  ],
  "push.allow": ["Notify me here", "Bu cihaza bildir"],
  "push.on": ["This device is told while you are away.", "Sen yokken bu cihaza haber verilir."],
  "push.stop": ["Stop", "Durdur"],
  "push.denied": [
    "Your browser blocks notifications from this site. You can allow them in its settings.",
    "Tarayıcın bu sitenin bildirimlerini engelliyor. Ayarlarından izin verebilirsin.",
  ],
  "push.ios": [
    "On an iPhone or iPad, tap Share and then Add to Home Screen. Open the site from there, and come back to this screen.",
    "iPhone ya da iPad'de Paylaş'a, sonra Ana Ekrana Ekle'ye dokun. Siteyi oradan aç ve bu ekrana dön.",
  ],
  "push.ios.link": [
    "It starts signed out. To bring this account along, copy a link from “Another device” on your account page, and paste it there under Sign in.",
    "Orada girişin açık gelmez. Bu hesabı taşımak için hesap sayfandaki “Başka bir cihaz”dan bağlantıyı kopyala ve orada Giriş yap ekranına yapıştır.",
  ],
  "push.none": ["This browser cannot get notifications from this site.", "Bu tarayıcı bu siteden bildirim alamıyor."],
};

const WORKER = "/push-worker.js";
const PATH = "/users/@me/push-subscriptions";
// The page's policy takes a script's address only as a trusted type.
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("push-worker", { createScriptURL: () => WORKER });

const canPush = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

async function current() {
  const registration = canPush() ? await navigator.serviceWorker.getRegistration() : null;
  return registration?.pushManager.getSubscription();
}

/** @param {Page} page @param {PushSubscription} subscription */
function save({ api }, subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const { p256dh, auth } = must(keys);
  const language = document.documentElement.lang;
  return api("PUT", PATH, { endpoint: must(endpoint), keys: { p256dh: must(p256dh), auth: must(auth) }, language });
}

/** @param {Page} page */
export async function renew(page) {
  const subscription = await current();
  if (subscription) await save(page, subscription);
}

/** @param {Page} page @param {string} applicationServerKey */
async function allow(page, applicationServerKey) {
  const answer = await Notification.requestPermission(); // optional: Notification, optional: requestPermission
  if (answer !== "granted") return;
  await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  try {
    await save(page, subscription);
  } catch (error) {
    await subscription.unsubscribe();
    throw error;
  }
}

/** @param {Page} page @param {string} key The site's VAPID key. */
export async function pushCard(page, key) {
  const { t } = page;
  const card = h("section", { class: "card stack" });
  /** @param {string} text @param {HTMLElement | false} [control] */
  const show = (text, control) => redraw(card, h("h2", {}, t("push.title")), h("p", {}, text), control);
  async function start() {
    try {
      await allow(page, key);
    } catch (error) {
      if (error instanceof DOMException) return show(t("push.none"));
      throw error;
    }
    await draw();
  }
  /** @param {PushSubscription} subscription */
  async function stop(subscription) {
    await page.api("DELETE", PATH, { endpoint: subscription.endpoint });
    await subscription.unsubscribe();
    await draw();
  }
  async function draw() {
    // Only Safari on iOS has `standalone`, which is false until the page is on the home screen.
    const needsHomeScreen = isSecureContext && "standalone" in navigator && !navigator.standalone;
    const along = needsHomeScreen && page.plugins.includes("members") && h("p", {}, t("push.ios.link"));
    if (!canPush()) return show(t(needsHomeScreen ? "push.ios" : "push.none"), along);
    const isDenied = Notification.permission === "denied"; // optional: Notification, optional: permission
    if (isDenied) return show(t("push.denied"));
    const subscription = await current();
    if (!subscription) return show(t("push.why"), button(t("push.allow"), start, { class: "primary" }));
    show(
      t("push.on"),
      button(t("push.stop"), () => stop(subscription)),
    );
  }
  await draw();
  return card;
}
