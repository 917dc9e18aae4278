// Offering a draw and asking for a takeback, and answering either.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { nameAt } from "./verdicts.js";
import { button, confirm } from "./widgets.js";

/** @import { Feed } from "./feed.js" */
/** @import { NoticeLine, StageState } from "./stage.js" */

/** @typedef {"draw" | "takeback"} Offer */

export const words = {
  "draw.offer.ask": [
    "Offer a draw? The offer stands until it is answered, or the other side moves.",
    "Beraberlik önerilsin mi? Öneri, rakibin yanıt verene ya da hamle yapana kadar geçerlidir.",
  ],
  "draw.too_soon": ["You can offer again after five more moves.", "Yeniden önermek için beş hamle daha oynamalısın."],
  "draw.sent": ["You offered a draw.", "Beraberlik önerdin."],
  "draw.offered": ["{name} offers a draw.", "{name} beraberlik öneriyor."],
  "draw.declined": ["{name} declined the draw.", "{name} beraberliği reddetti."],
  "draw.accept": ["Accept", "Kabul"],
  "draw.decline": ["Decline", "Reddet"],
  "takeback.offer.ask": ["Ask to take back your last move?", "Son hamleni geri almak istiyor musun?"],
  "takeback.too_soon": [
    "You can ask after a move of your own, and once in five moves.",
    "Ancak hamle yaptıktan sonra ve beş hamlede bir isteyebilirsin.",
  ],
  "takeback.sent": ["You asked for a takeback.", "Hamleni geri almak istedin."],
  "takeback.offered": ["{name} asks for a takeback.", "{name} hamlesini geri almak istiyor."],
  "takeback.declined": ["{name} declined the takeback.", "{name} geri almayı reddetti."],
  "takeback.done": ["{name} took a move back.", "{name} hamlesini geri aldı."],
  "takeback.done.own": ["Your move was taken back.", "Hamlen geri alındı."],
};
addWords(words);

/** @type {Offer[]} */
const OFFERS = ["draw", "takeback"];

/** @param {Feed} feed @param {Offer} offer */
export async function makeOffer(feed, offer) {
  if (await confirm(t(`${offer}.offer.ask`), t(`${offer}.offer`)))
    await feed.act({ type: `offer_${offer}` }, { wrong_phase: t(`${offer}.too_soon`) });
}

/**
 * Show the offer that stands. One that the viewer must answer comes before their own.
 * @param {NoticeLine} notice @param {Feed} feed @param {StageState} state
 */
export function showOffer(notice, feed, { players, position }) {
  const { summary } = must(feed.table);
  const standing = OFFERS.filter((each) => summary[`${each}_offer`]);
  const offer = standing.find((each) => summary[`${each}_offer`] !== position) ?? standing[0];
  if (!offer) return;
  const asker = summary[`${offer}_offer`];
  const text = t(asker === position ? `${offer}.sent` : `${offer}.offered`, { name: nameAt(players, asker) });
  /** @param {"accept" | "decline"} answer */
  const control = (answer) =>
    button(t(`draw.${answer}`), () => feed.act({ type: `${answer}_${offer}` }), {
      class: answer === "accept" ? "small primary" : "small",
    });
  const answers = position !== null && asker !== position;
  notice.hold({
    key: [text],
    content: () => [h("span", {}, text), answers && [control("accept"), control("decline")]],
  });
}

/**
 * Say how an offer was answered in this change.
 * @param {NoticeLine} notice @param {StageState} state
 */
export function sayAnswer(notice, { events, players, position }) {
  for (const { key, position: by } of events) {
    const values = { name: nameAt(players, by) };
    const declined = OFFERS.find((offer) => key === `${offer}_declined`);
    if (key === "taken_back") notice.say(t(by === position ? "takeback.done.own" : "takeback.done", values));
    else if (declined && by !== position) notice.say(t(`${declined}.declined`, values));
  }
}
