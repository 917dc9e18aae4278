// The top of the home page: quick match, who is here, and tables to join or watch.

import { button, field, h, must, person, redraw, redrawer } from "/web/kit.js";
import { place } from "./place.js";
import { ask, headCount, join, requestFor, termsLine } from "./queue.js";

/** @import { Api, Page, PageGame, Terms } from "/web/kit.js" */
/** @import { Asked } from "./queue.js" */

/**
 * @typedef {object} Actions
 * @property {(terms: Asked | Promise<Asked>) => Promise<unknown>} wait
 * @property {(request: Api.LobbyQueueRequest) => Promise<unknown>} waitWith
 * @property {(channelId: string, slot?: string) => Promise<void>} enter
 */

/** @typedef {{key: string, terms: Terms, who: string, label: string, work: () => unknown}} Offer */

export const words = {
  "hall.online": ["{count} here", "{count} kişi burada"],
  "hall.enter": ["Enter", "İçeri gir"],
  "hall.enter.named": ["Enter {name}", "{name}: içeri gir"],
  "hall.quick": ["Quick match", "Hızlı eşleşme"],
  "hall.quick.named": ["Quick match: {game}", "Hızlı eşleşme: {game}"],
  "hall.name": ["Play as", "Oyundaki adın"],
  "hall.wanted": ["Players wanted", "Oyuncu aranıyor"],
  "hall.waiting": ["{count} of {seats} waiting", "{seats} kişiden {count} kişi bekliyor"],
  "hall.also": ["Also wait for", "Şunu da bekle"],
  "hall.bot": ["Bot", "Bot"],
  "hall.join": ["Join", "Katıl"],
  "hall.running": ["Games to watch", "İzlenecek oyunlar"],
  "hall.watch": ["Watch", "İzle"],
};

const POLL_MS = 3_000;
const MAX_ENTRIES = 3;

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { t, signal } = page;
  const parts = Array.from({ length: 4 }, () => h("div", { class: "stack" }));
  const [drawHeading, drawWaits, drawQuick, drawTables] = parts.map(redrawer);
  const name = field(t("hall.name"), { value: page.suggestedName(), maxlength: 32, autocomplete: "nickname" });
  const typedName = () => must(name.querySelector("input")).value.trim() || undefined;
  /** @type {Api.LobbyOverview | null} */
  let overview = null;
  /** @type {Api.LobbyQueueStatus | null} */
  let status = null;
  /** @type {typeof import("./waits.js") | undefined} */
  let cards;
  let reads = 0;

  /** @type {Actions} */
  const actions = {
    wait: async (terms) => join(page, await terms, typedName()),
    waitWith: (request) => ask(page, request, typedName()),
    async enter(channelId, slot) {
      await page.ensureAccount(typedName());
      await page.api("PUT", `/lobby/halls/${channelId}/members/@me`);
      await page.goToTable(channelId, slot);
    },
  };

  function draw() {
    const entries = [...place.entries].sort((one, other) => (one.since + one.id).localeCompare(other.since + other.id));
    drawWaits([entries, status, Boolean(cards)], () => [
      status?.invitations.map((invitation) => cards?.invitationCard(page, invitation)),
      entries.map((entry) =>
        cards?.waitCard(
          page,
          entry,
          status?.entries.find(({ id }) => id === entry.id),
        ),
      ),
    ]);
    drawQuick(
      [entries.length, Boolean(page.user)],
      () =>
        entries.length < MAX_ENTRIES && [
          h("h3", {}, t(entries.length ? "hall.also" : "hall.quick")),
          !page.user && name,
          quickMatch(page, actions),
        ],
    );
    if (!overview) return;
    const { halls, people, users } = overview;
    const here = people.map((id) => page.nameOf(users[id]));
    drawHeading([halls.map(({ tables, ...hall }) => hall), here], () => [
      halls.map((hall) => hallHeading(page, hall, actions)),
      here.length > 0 &&
        h(
          "ul",
          { class: "hall-people" },
          here.map((name) => h("li", {}, person({ name }))),
        ),
    ]);
    const [wanted, running] = offers(page, overview, actions);
    drawTables([wanted, running], () => [list(page, t("hall.wanted"), wanted), list(page, t("hall.running"), running)]);
  }

  /** Only the latest answer counts, since an earlier one can show an entry as it was. */
  async function readStatus() {
    const read = ++reads;
    const hasAny = page.user && (place.entries.length > 0 || page.plugins.includes("friends"));
    const answer = hasAny ? await page.api("GET", "/lobby/queue").catch(() => status) : null;
    if (read === reads) status = answer;
    if (place.entries.length || status?.invitations.length) cards ??= await page.load(import("./waits.js"));
    draw();
  }

  async function readOverview() {
    overview = await page.api("GET", "/lobby/overview").catch(() => overview);
  }

  function update() {
    draw();
    readStatus();
  }

  async function poll() {
    if (signal.aborted) return;
    // A poll that fails leaves the last answer on show.
    if (!document.hidden) await Promise.all([readOverview(), readStatus()]);
    draw();
    setTimeout(poll, POLL_MS);
  }

  place.addEventListener("change", update, { signal });
  page.on("account", update);
  await poll();
  redraw(root, h("section", { class: "card stack hall" }, parts));
}

/** @param {Page} page @param {Api.LobbyHall} hall @param {Actions} actions */
const hallHeading = ({ t }, { channel_id, name, online }, { enter }) =>
  h(
    "div",
    { class: "hall-row" },
    h("div", {}, h("h2", {}, h("bdi", {}, name)), online > 0 && h("small", {}, t("hall.online", { count: online }))),
    button(t("hall.enter"), () => enter(channel_id), {
      "aria-label": t("hall.enter.named", { name }),
      "data-key": channel_id,
    }),
  );

/** @param {Page} page @param {Actions} actions */
function quickMatch({ t, games }, { wait }) {
  /** @param {PageGame} game */
  const start = (game) =>
    button([game.emblem(), game.title], () => wait(game.usualTerms()), {
      "aria-label": t("hall.quick.named", { game: game.title }),
      "data-key": `quick ${game.kind}`,
    });
  return h("div", { class: "quick-match" }, games.map(start));
}

/**
 * What can be joined, and what can be watched.
 * @param {Page} page @param {Api.LobbyOverview} overview @param {Actions} actions @returns {Offer[][]}
 */
function offers(page, { halls, waiting, users }, { enter, waitWith }) {
  const { t } = page;
  /** @param {Api.PlayerObject} object */
  const nameOf = ({ bot, user_id }) => (bot ? t("hall.bot") : page.nameOf(users[user_id]));
  /** @param {Api.Summary["status"]} status @param {string} label */
  const ofTables = (status, label) =>
    halls.flatMap(({ channel_id, tables }) =>
      tables
        .filter((table) => table.status === status)
        .map((summary) => ({
          key: `${channel_id} ${summary.slot}`,
          terms: requestFor(summary),
          who: summary.players.map(nameOf).join(", "),
          label,
          work: () => enter(channel_id, summary.slot),
        })),
    );
  const ofQueue = waiting
    .filter(({ id }) => !place.entries.some((entry) => entry.id === id))
    .map((wait) => ({
      key: wait.id,
      terms: wait.request,
      who: headCount(page, wait),
      label: t("hall.join"),
      work: () => waitWith(wait.request),
    }));
  return [[...ofQueue, ...ofTables("lobby", t("hall.join"))], ofTables("playing", t("hall.watch"))];
}

/** @param {Page} page @param {string} title @param {Offer[]} items */
function list(page, title, items) {
  /** @param {Offer} offer */
  const row = ({ key, terms, who, label, work }) => {
    const game = page.game(terms.game);
    return h(
      "li",
      { class: "hall-row" },
      game.emblem(),
      h("div", {}, h("strong", {}, game.title), h("bdi", {}, who), termsLine(game, terms)),
      button(label, work, { "aria-label": `${label}: ${game.title}, ${who}`, "data-key": key }),
    );
  };
  return items.length > 0 && [h("h3", {}, title), h("ul", { class: "hall-tables" }, items.map(row))];
}
