// The `page` object that a plugin's browser code gets. Every name here is public: docs/page-plugins.md.

import { api, loaded, request } from "./api.js";
import { ensureAccount, suggestedName } from "./auth.js";
import { on, send } from "./gateway.js";
import { playersOf } from "./players.js";
import { go, signInFirst } from "./router.js";
import { giveUpSeat, sitDown, tableHash } from "./seating.js";
import { awaitRoom, isSiteGuild, nameOf, rooms, session, updateSettings, updateUser } from "./session.js";
import { emblem, gameOf, loadPart, site } from "./site.js";
import { persistentStore } from "./storage.js";
import { verdict } from "./verdicts.js";
import { setVoiceFlags } from "./voice.js";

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
  api: (method, path, body) => api(method, path, body),
  fetch: (method, path, body) => request(method, `/v1${path}`, body),
  send: (op, data) => session.online && send(op, data),
  game: describeGame,
  players: playersOf,
  nameOf,
  suggestedName,
  ensureAccount,
  updateUser,
  updateSettings,
  signInFirst,
  go,
  setVoiceFlags,
  goToTable,
};

/** `context` holds what is particular to a screen or a place. Its getters stay live. */
export function pageFor({ name, t, config, showPerson, load }, signal, context = {}) {
  return Object.assign(Object.create(shared, Object.getOwnPropertyDescriptors(context)), {
    t,
    config,
    signal,
    showPerson,
    load,
    store: persistentStore(`plugin.${name}`),
    on: (event, listener) => on(event, listener, signal),
    showGame: async (root, kind, options) => (await loaded(import("./game_screen.js"))).showGame(root, gameOf(kind), options, signal),
  });
}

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
    async describeTerms(terms) {
      const { features, describeTerms } = await readTerms(kind);
      return describeTerms({ ...terms, game: kind }, features).join(" · ");
    },
    verdict: (state) => verdict(state, game.t),
  };
}

async function readTerms(kind) {
  const terms = await loaded(import("./terms.js"));
  const [features, { ways }] = await Promise.all([terms.readGameFeatures(kind), loadPart(gameOf(kind), "terms")]);
  return { ...terms, features, ways };
}

async function goToTable(channelId, slot = null, position = null) {
  await awaitRoom((room) => room.id === channelId);
  if (position !== null) {
    if (!(await giveUpSeat())) return false;
    await sitDown(channelId, slot, position);
  }
  go(slot ? tableHash(channelId, slot) : `#/room/${channelId}`);
  return true;
}
