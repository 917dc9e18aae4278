// The `page` object that a plugin's browser code gets. Every name here is public: docs/page-plugins.md.

import { api, loaded, request } from "./api.js";
import { ensureAccount, registration, suggestedName } from "./auth.js";
import { on, send } from "./gateway.js";
import { playersOf } from "./players.js";
import { go, signInFirst } from "./router.js";
import { forgiving, giveUpSeat, sitDown, tableHash } from "./seating.js";
import { awaitRoom, isSiteGuild, nameOf, rooms, session, updateSettings, updateUser } from "./session.js";
import { emblem, gameOf, loadPart, site } from "./site.js";
import { persistentStore } from "./storage.js";
import { verdict } from "./verdicts.js";
import { setVoiceFlags } from "./voice.js";

/** @import { Page, PageGame } from "/web/kit.js" */
/** @import { Plugin } from "./plugins.js" */

/** @typedef {Pick<Page, "t" | "config" | "showPerson" | "load">} OwnPart */
/** @typedef {OwnPart & Pick<Page, "signal" | "store" | "on" | "panels" | "dock" | "showGame">} PagePart */

const loadCallBack = () => loaded(import("./call_back.js"));

/** @type {Omit<Page, keyof PagePart>} */
const shared = {
  get user() {
    return session.user;
  },
  get settings() {
    return session.settings;
  },
  get ready() {
    return session.ready;
  },
  get seat() {
    return session.seat;
  },
  get online() {
    return session.online;
  },
  get ranked() {
    return Boolean(session.features?.ranked);
  },
  get plugins() {
    return [...site.enabled];
  },
  get games() {
    return site.games.map(({ kind }) => describeGame(kind));
  },
  get rooms() {
    return rooms().map(({ id, name, guild, voices }) => ({
      channelId: id,
      name,
      guild: { id: guild.id, name: guild.name },
      isPublic: isSiteGuild(guild),
      isTemporary: Boolean(guild.temporary),
      voices,
    }));
  },
  api,
  fetch: (method, path, body, etag) => request(method, `/v1${path}`, body, undefined, etag),
  send: (op, data) => session.online && send(op, data),
  game: describeGame,
  players: playersOf,
  nameOf,
  suggestedName,
  ensureAccount,
  updateUser,
  updateSettings,
  signInFirst,
  registration,
  signIn: async (token) => (await loaded(import("./new_token.js"))).switchAccount(token),
  addWayIn: async (work) => (await loaded(import("./new_way.js"))).addWayIn(work),
  go,
  setVoiceFlags,
  goToTable,
  allowChime: async () => (await loadCallBack()).allowChime(),
};

/**
 * `context` holds what is particular to a screen or a place. Its getters stay live.
 * @param {OwnPart & Pick<Plugin, "name" | "panelsAt">} part
 * @param {AbortSignal} signal @param {object} [context] @returns {Page}
 */
export function pageFor({ name, t, config, showPerson, load, panelsAt }, signal, context = {}) {
  /** @type {PagePart} */
  const own = {
    t,
    config,
    signal,
    showPerson,
    load,
    store: persistentStore(`plugin.${name}`),
    on: (event, listener) => on(event, listener, signal),
    panels: (place, given) => panelsAt(place, signal, given),
    dock: async (element) => (await loaded(import("./dock.js"))).addToDock(element, signal),
    showGame: async (root, kind, options) =>
      (await loaded(import("./game_screen.js"))).showGame(root, gameOf(kind), options, signal),
  };
  return Object.assign(Object.create(shared, Object.getOwnPropertyDescriptors(context)), own);
}

/** @param {string} kind @returns {PageGame} */
function describeGame(kind) {
  const game = gameOf(kind);
  return {
    kind,
    title: game.t("title"),
    positions: game.positions,
    rankable: game.rankable,
    emblem: () => emblem(game),
    async usualTerms() {
      const { features, ways, usualTerms } = await readTerms(kind);
      return { ...usualTerms(features, ways), game: kind };
    },
    async termsForm() {
      const { features, ways } = await readTerms(kind);
      // The plugin may rank these terms, and it seats the players itself.
      const offered = { ...features, takebacks: false, first: false };
      const chosen = new (await loaded(import("./terms_form.js"))).TermsForm(game, offered, ways);
      const terms = (ranked = false) => {
        const asked = { ...chosen.terms, level: undefined, game: kind, ranked };
        return ranked ? forgiving(asked) : asked;
      };
      return { element: chosen.element, terms };
    },
    async describeTerms(terms) {
      const { features, describeTerms } = await readTerms(kind);
      return describeTerms({ ...terms, game: kind }, features).join(" · ");
    },
    async narrator() {
      const { text } = await (await loaded(import("./narration.js"))).narrator(game);
      const unplayed = { turn: [], playing: false, myTurn: false, result: null, sides: [], events: [], at: null };
      return (event, state) => text(event, { position: null, ...unplayed, ...state }) ?? "";
    },
    verdict: (state) => verdict(state, game.t),
  };
}

/** @param {string} kind */
async function readTerms(kind) {
  const terms = await loaded(import("./terms.js"));
  const [features, { ways }] = await Promise.all([terms.readGameFeatures(kind), loadPart(gameOf(kind), "terms")]);
  return { ...terms, features, ways };
}

/** @param {string} channelId @param {string | null} [slot] @param {number | null} [position] */
async function goToTable(channelId, slot = null, position = null) {
  await awaitRoom((room) => room.id === channelId);
  // Another tab of the account may take the same chair at any moment.
  const isSeated = () => session.seat?.channel_id === channelId && session.seat.slot === slot;
  if (slot && position !== null) {
    (await loadCallBack()).awaitStart(channelId, slot);
    if (!isSeated() && !(await giveUpSeat())) return false;
    if (!isSeated()) await sitDown(channelId, slot, position).catch((error) => isSeated() || Promise.reject(error));
  }
  go(slot ? tableHash(channelId, slot) : `#/room/${channelId}`);
  return true;
}
