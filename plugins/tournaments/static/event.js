// One tournament, for its players, its organiser and those who watch.

import { button, confirm, dialog, form, h, link, must, notice, redraw, saveFile, shareLink, submit } from "/web/kit.js";
import { bracket, card, entries, heading, namesOf, standings, tables } from "./figures.js";
import { select } from "./making.js";
import { resultButton, tools } from "./organiser.js";
import { poll } from "./polling.js";

/** @import { Page, PageAt } from "/web/kit.js" */
/** @import { Pairing, Tournament } from "./figures.js" */
/** @import { Refresh } from "./organiser.js" */

export { words } from "./words.js";

const EVERY_MS = 3000;

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  const { t } = page;
  const rights = await page.api("GET", "/users/@me/tournament-rights");
  /** @type {number | null} */
  let chosenRound = null;
  /** @type {Refresh} */
  const refresh = () => ask();

  /** @param {Tournament | null} event */
  function draw(event) {
    if (!event) return redraw(root, notice(t("error.UNKNOWN_TOURNAMENT"), link(t("title"), "#/tournaments")));
    const runs = rights.site || event.organiser_id === page.user?.id || rights.guild_ids.includes(event.guild_id ?? "");
    /** @param {Pairing} pairing */
    const controls = (pairing) => [
      tableButton(page, event, pairing),
      runs && resultButton(page, event, pairing, refresh),
    ];
    const isKnockout = event.format === "knockout";
    const rounds = Array.from({ length: event.round }, (_, at) => [String(at + 1), t("round", { round: at + 1 })]);
    /** @param {{target: HTMLSelectElement}} change */
    const onchange = ({ target }) => {
      chosenRound = Number(target.value) === event.round ? null : Number(target.value);
      draw(event);
    };
    const round = chosenRound ?? event.round;
    const scrolled = [...root.querySelectorAll(".tourney-scroll")].map((each) => each.scrollLeft);
    redraw(
      root,
      heading(page, event),
      h("div", { class: "row" }, ownPart(page, event, refresh), runs && tools(page, event, refresh)),
      leagueGame(page, event, refresh),
      event.round > 0 &&
        (isKnockout
          ? [bracket(page, event, controls), standings(page, event)]
          : [
              standings(page, event),
              rounds.length > 1 && select(t("tables"), rounds, { onchange, "data-key": "round" }, String(round)),
              tables(page, event, round, controls),
            ]),
      entries(page, event),
      event.public &&
        h("section", {}, h("h2", {}, t("link.public")), shareLink(`${location.origin}/tournaments/${event.id}`)),
      event.round > 0 && h("div", { class: "row" }, downloads(page, event)),
    );
    for (const [at, each] of root.querySelectorAll(".tourney-scroll").entries()) each.scrollLeft = scrolled[at] ?? 0;
  }

  const ask = await poll(page, `/tournaments/${page.path[0]}`, EVERY_MS, draw);
  page.on("TOURNAMENT_UPDATE", ({ tournament_id }) => tournament_id === page.path[0] && refresh());
}

/** Entering and withdrawing. @param {Page} page @param {Tournament} event @param {Refresh} refresh */
function ownPart(page, event, refresh) {
  const { t } = page;
  const { id } = must(page.user);
  if (event.status !== "open" && event.status !== "running") return null;
  const entry = event.entries.find(({ user_id }) => user_id === id);
  const standing = event.standings.find(({ user_ids }) => user_ids.includes(id));
  const isOpen = event.status === "open" || event.format === "arena";
  /** @param {string} [partner] */
  const enter = (partner) =>
    page.api("PUT", `/tournaments/${event.id}/entrants/@me`, { partner_id: partner || null }).then(refresh);
  const askForPartner = () => {
    const others = event.entries.filter(({ user_id }) => user_id !== id);
    const options = [
      ["", t("partner.lot")],
      ...others.map(({ user_id }) => [user_id, namesOf(page, event, [user_id])]),
    ];
    const chosen = entry?.partner_id ?? others.find(({ partner_id }) => partner_id === id)?.user_id;
    const fields = [select(t("partner"), options, { name: "partner" }, chosen), h("small", {}, t("partner.hint"))];
    /** @type {HTMLDialogElement} */
    const box = dialog(
      t("partner"),
      form(({ partner }) => enter(partner).then(() => box.close()), fields, submit(t("enter"))),
    );
  };
  /** @param {string} key */
  const note = (key) => h("p", { class: "tourney-note" }, t(key));
  if (standing?.withdrawn && !isOpen) return null;
  if (!entry && (!standing || standing.withdrawn)) {
    const work = event.partners && !standing ? askForPartner : () => enter();
    return [
      event.public && note("enter.public"),
      button(t(isOpen ? "enter" : "enter.late"), work, { class: "primary" }),
    ];
  }
  const withdraw = async () =>
    (await confirm(t("withdraw.ask"), t("withdraw"))) &&
    page.api("DELETE", `/tournaments/${event.id}/entrants/@me`).then(refresh);
  return [
    entry && note(event.status === "open" ? "enter.done" : "enter.reserve"),
    entry && event.partners && button(t("partner"), askForPartner),
    button(t("withdraw"), withdraw),
  ];
}

/** @param {Page} page @param {Tournament} event @param {Pairing} pairing */
function tableButton(page, event, { id, channel_id, slot, status, user_ids }) {
  const isOwn = user_ids.includes(must(page.user).id);
  if (!channel_id || !slot || !(isOwn || status === "playing")) return null;
  const go = () =>
    page.api("PUT", `/tournaments/${event.id}/spectators/@me`).then(() => page.goToTable(channel_id, slot));
  const attributes = { class: ["small", isOwn && "primary"], "data-key": `table ${id}` };
  return button(page.t(isOwn ? "call.go" : "watch"), go, attributes);
}

/**
 * The reader's own game of a league's round, until its table is called.
 * @param {Page} page @param {Tournament} event @param {Refresh} refresh
 */
function leagueGame(page, event, refresh) {
  const { id } = must(page.user);
  const pairing = event.pairings.find((each) => each.status === "waiting" && each.user_ids.includes(id));
  if (!pairing || pairing.slot || !event.round_days || event.status !== "running") return null;
  const index = pairing.user_ids.indexOf(id);
  const { ready } = pairing.sides[event.partners ? index >> 1 : index];
  const say = () =>
    page.fetch(ready ? "DELETE" : "PUT", `/tournaments/${event.id}/pairings/${pairing.id}/ready`).then(refresh);
  const choice = button(page.t(ready ? "ready.undo" : "ready"), say, { class: "small primary", "data-key": "ready" });
  const own = card(page, event, pairing, () => [choice, h("small", {}, page.t("ready.rule"))]);
  return h("div", { class: "tourney-tables" }, own);
}

/** @param {Page} page @param {Tournament} event */
function downloads(page, event) {
  /** @param {string} key @param {string} file */
  const download = (key, file) => {
    const save = async () => {
      const response = await page.fetch("GET", `/tournaments/${event.id}/${file}`);
      saveFile(response.headers.get("Content-Disposition")?.split('"')[1] ?? file, await response.blob());
    };
    return button(page.t(key), save, { class: "small" });
  };
  return [
    download("file.standings", "standings.csv"),
    download("file.games", "games"),
    event.format === "swiss" && download("file.report", "report.trf"),
  ];
}
