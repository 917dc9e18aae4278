// What a table tells its viewer beside the status: timeouts, stand-ins, pauses, offers and the ready turn.

import { loaded } from "./api.js";
import { countdown } from "./clock.js";
import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { sitDown } from "./seating.js";
import { gameOf } from "./site.js";
import { graceOf } from "./terms.js";
import { isAmong, namesAt, ownPlayer } from "./verdicts.js";
import { button, report } from "./widgets.js";

/** @import { Api, Child } from "/web/kit.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Explain, StageState } from "./stage.js" */

export const words = {
  "late.forfeit": ["Miss one more turn and you forfeit.", "Bir sıra daha kaçırırsan hükmen yenilirsin."],
  "late.stand_in": ["Miss one more and a bot takes over.", "Bir daha kaçırırsan yerine bot geçer."],
  "away.grace": ["{name} dropped out, and has {time} to return.", "{name} koptu, dönmek için {time} süresi var."],
  "away.soon_stand_in": ["{name} dropped out. A bot will stand in.", "{name} koptu. Yerine bot oynayacak."],
  "away.stand_in": ["A bot plays for {name} until they return.", "{name} dönene kadar yerine bot oynuyor."],
  "away.left": ["{name} left, and a bot took the seat.", "{name} kalktı, yerine bot oturdu."],
  "away.removed": ["{name} was removed from the room.", "{name} odadan çıkarıldı."],
  "away.out": ["{name} is out.", "{name} elendi."],
  "away.back": ["{name} is back.", "{name} geri döndü."],
  "away.you_are_back": [
    "A bot played while you were away. The seat is yours again.",
    "Sen yokken bot oynadı. Yerin yine sende.",
  ],
  "away.resumed": ["The game waited while you were away.", "Sen yokken oyun bekledi."],
  "paused.why": [
    "Everyone is away. The game waits for up to 30 minutes.",
    "Masada kimse yok. Oyun en çok 30 dakika bekler.",
  ],
  "out.why": ["You are out. Watch, or leave at no cost.", "Elendin. İzleyebilir ya da cezasız kalkabilirsin."],
  "stand_in.why": ["A bot is playing for you.", "Yerine bot oynuyor."],
  "stand_in.end": ["I am back", "Geldim"],
  ready: ["Ready", "Hazırım"],
};
addWords(words);

/**
 * The `explain` of a stage that shows this feed's table.
 * @param {Feed} feed @returns {Explain}
 */
export const explainTable = (feed) => (notice, state, before, dropped) => {
  const lasting = state.result ? null : lastingNotice(feed, state);
  notice.hold(lasting);
  if (state.result) return;
  const { summary } = must(feed.table);
  const { position, events, myTurn } = state;
  const warning = Boolean(ownPlayer(state)?.timeouts) && t(hasStandIns(summary) ? "late.stand_in" : "late.forfeit");
  const isNew = events !== before?.events;
  const isAnswered = isNew && events.some(({ key }) => /_declined$|^taken_back$/.test(key));
  if (!lasting && (summary.draw_offer || summary.takeback_offer || isAnswered))
    loaded(import("./offers.js")).then(({ showOffer, sayAnswer }) => {
      if (feed.table?.summary.version !== summary.version) return;
      if (isAnswered) sayAnswer(notice, state);
      showOffer(notice, feed, state);
    }, report);
  if (isNew && events.some((event) => event.key === "timeout" && event.position === position))
    return void loaded(import("./missed_turn.js")).then(
      ({ explainMissedTurn }) => explainMissedTurn(gameOf(summary.game), [notice, state, before, dropped], warning),
      report,
    );
  const news = (isNew && ownNews(state)) || (before && othersNews(summary, state, before));
  if (news) notice.say(news);
  else if (myTurn && !before?.myTurn && warning && !notice.passing) notice.say(warning);
};

/** @param {Api.Summary} summary */
const hasStandIns = ({ casual, players }) => casual && players.length > 2;

/**
 * From the events, since a player who was offline never saw the state that they end.
 * @param {StageState} state
 */
function ownNews({ events, position }) {
  /** @param {string} key */
  const find = (key) => events.find((event) => event.key === key);
  if (find("resumed") && position !== null) return t("away.resumed");
  return find("returned")?.position === position && t("away.you_are_back");
}

/**
 * Who else has just gone or come back, and what that means at this table.
 * @param {Api.Summary} summary @param {StageState} state @param {StageState} before
 */
function othersNews(summary, { players, position }, before) {
  for (const [seat, now] of Object.entries(players)) {
    const [was, values] = [before.players[seat] ?? now, { name: now.name }];
    if (Number(seat) === position) continue;
    if (now.out && !was.out) return t("away.out", values);
    if (now.bot && !was.bot) return t("away.left", { name: was.name });
    if (now.removed && !was.removed) return t("away.removed", values);
    if (now.removed) continue;
    if (now.automatic && !was.automatic) return t("away.stand_in", values);
    if ((now.connected && !was.connected) || (was.automatic && !now.automatic)) return t("away.back", values);
    if (!now.connected && was.connected && !now.out)
      return t(hasStandIns(summary) ? "away.soon_stand_in" : "away.grace", { ...values, time: graceOf(summary) });
  }
  return null;
}

/** @param {Feed} feed @param {StageState} state */
function lastingNotice(feed, { view, players, position, paused }) {
  const me = ownPlayer({ players, position });
  /** @param {string} key @param {() => unknown} work @param {string} [kind] */
  const small = (key, work, kind) => button(t(key), work, { class: `small ${kind ?? ""}` });
  /** @param {string} text @param {...Child} controls */
  const notice = (text, ...controls) => ({
    key: [text, view.match?.between && view.deadline_at],
    content: () => [text && h("span", {}, text), controls],
  });
  if (paused) return notice(t("paused.why"));
  if (me?.out) return notice(t("out.why"));
  if (me?.automatic)
    return notice(
      t("stand_in.why"),
      small("stand_in.end", () => sitDown(feed.roomId, feed.slot, must(position)), "primary"),
    );
  if (view.match?.between) {
    const clock = view.deadline_at && countdown({ until: Date.parse(view.deadline_at) });
    if (isAmong(view.match.waiting, position))
      return notice(
        "",
        small("ready", () => feed.act({ type: "ready" }), "primary"),
        clock,
      );
    return notice(t("turn.several", { names: namesAt(players, view.match.waiting ?? []) }), clock);
  }
  return null;
}
