// The standing line that shows a wait on every screen, and takes the chair when a match is found.

import { button, countdown, h, redrawer, report, toast } from "/web/kit.js";
import { place } from "./place.js";
import { leave } from "./queue.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "queue.title": ["Looking for players: {game}", "Oyuncu aranıyor: {game}"],
  "queue.leave": ["Stop looking", "Aramayı bırak"],
  "queue.found": ["Waiting for everyone to sit down", "Herkesin oturması bekleniyor"],
  "queue.ended.returned": ["Someone did not come. You are first in line.", "Biri gelmedi. Sıranın başındasın."],
  "queue.ended.no_show": [
    "You did not sit down in time, so you have left the queue.",
    "Zamanında oturmadığın için sıradan çıktın.",
  ],
  "queue.ended.refused": [
    "You cannot be seated now, so you have left the queue.",
    "Şu an masaya oturamadığın için sıradan çıktın.",
  ],
  "queue.ended.disconnected": [
    "You were away for too long, so you have left the queue.",
    "Uzun süre bağlı olmadığın için sıradan çıktın.",
  ],
};

// A hidden tab leaves the chair to any tab that is in view.
const HIDDEN_DELAY_MS = 2_000;

/** @param {HTMLElement} root @param {Page} page */
export function mount(root, page) {
  const { t, signal } = page;
  const line = h("div", { class: "queue-line", role: "status" });
  const drawLine = redrawer(line);
  /** @type {Api.LobbyMatchFound | null} The last that this tab went to. */
  let visited = null;

  async function sit() {
    const { match } = place;
    if (!match || match === visited || !page.online || signal.aborted) return;
    visited = match;
    if (!page.seat) await page.goToTable(match.channel_id, match.slot, match.position).catch(report);
    else if (!document.hidden && !isAt(match)) await page.goToTable(match.channel_id, match.slot);
  }

  function draw() {
    const { entries, match } = place;
    const games = [...new Set(entries.map(({ request }) => page.game(request.game).title))].join(", ");
    drawLine([games, match], () => [
      games && t("queue.title", { game: games }),
      games && button(t("queue.leave"), () => leave(page), { class: "small" }),
      match && [t("queue.found"), countdown({ until: Date.parse(match.expires_at) })],
    ]);
    if (document.hidden) setTimeout(sit, HIDDEN_DELAY_MS);
    else sit();
  }

  function sayWhyItEnded() {
    const key = `queue.ended.${place.ended}`;
    if (!t.has(key)) return;
    if (visited && isAt(visited)) page.go("#/", { replace: true });
    toast(t(key));
  }

  place.addEventListener("change", sayWhyItEnded, { signal });
  place.addEventListener("change", draw, { signal });
  page.on("online", draw);
  root.append(line);
  draw();
}

/** @param {Api.LobbyMatchFound} match */
const isAt = ({ channel_id, slot }) => location.hash.endsWith(`${channel_id}/${slot}`);
