// Shows each push, and opens its link. It handles no fetch and keeps no cache, so it cannot serve a stale page.

/** @type {any} The page's types have no service workers. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

/** @param {{json(): {text: string, key: string, link: string, language: string}}} data */
function read(data) {
  try {
    return data.json();
  } catch {
    return null;
  }
}

// Browsers end a subscription whose pushes are not shown, so even one that cannot be read is.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { text = location.host, key = "", link = "/", language = "" } = read(event.data) ?? {};
  const options = { tag: `${key} ${link}`, renotify: true, lang: language, icon: "/web/icon-192.png", data: link };
  event.waitUntil(worker.registration.showNotification(text, options));
});

/** @param {string} link */
async function openLink(link) {
  const url = new URL(`/${new URL(link, location.origin).hash}`, location.origin);
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((/** @type {{url: string}} */ each) => new URL(each.url).pathname === "/");
  if (!tab) return worker.clients.openWindow(url.href);
  tab.postMessage({ open: url.hash });
  return tab.focus();
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openLink(event.notification.data));
});
