import { ensureAccount, nameField } from "./auth.js";
import { h, redraw, redrawer } from "./dom.js";
import { onEach } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { askHowToPlay, gameCards } from "./opening.js";
import { panels } from "./plugins.js";
import { go } from "./router.js";
import { createRoom } from "./seating.js";
import { isSiteGuild, knownUser, nameOf, rooms, session } from "./session.js";
import { emblem, hasLobby, site } from "./site.js";
import { avatar, button, dialog, field, form, submit } from "./widgets.js";

/** @import { Room } from "./session.js" */
/** @import { Game } from "./site.js" */

/** @param {HTMLElement} root @param {string[]} _parts @param {AbortSignal} signal */
export function show(root, _parts, signal) {
  const list = h("div", { class: "link-cards" });
  const lobbies = site.games.filter(hasLobby);
  const drawList = redrawer(list);
  const drawRooms = () => {
    const cards = rooms()
      .filter(isListed)
      .map(({ id, name, headCount, voices }) => ({
        id,
        name,
        count: headCount,
        people: [...new Set(voices.map((voice) => voice.user_id))].map((userId) => nameOf(knownUser(userId))),
      }));
    drawList(cards, () => (cards.length ? cards.map(roomCard) : h("p", { class: "muted" }, t("home.no_rooms"))));
  };
  redraw(
    root,
    h(
      "section",
      { class: "hero" },
      h(
        "div",
        {},
        h("h1", {}, site.name === "Oyunhane" ? t("home.welcome") : site.name),
        h("p", {}, site.tagline || t(site.registration === "open" ? "home.pitch" : "home.pitch.members")),
      ),
      h("img", { src: site.logo, alt: "" }),
    ),
    !session.user &&
      site.registration !== "open" &&
      h("p", { class: "warning" }, t(`registration.${site.registration}`)),
    session.features?.gamesOn === false && h("p", { class: "warning" }, t("error.GAMES_OFF")),
    panels("home", signal),
    h(
      "section",
      {},
      h("h2", {}, t("home.games")),
      site.games.length ? gameCards((game) => askHowToPlay(game)) : h("p", { class: "muted" }, t("home.no_games")),
    ),
    lobbies.length > 0 &&
      h("section", {}, h("h2", {}, t("home.lobbies")), h("div", { class: "link-cards" }, lobbies.map(lobbyCard))),
    h(
      "section",
      {},
      h("div", { class: "row between" }, h("h2", {}, t("home.rooms")), button(t("room.create"), askRoomName)),
      list,
    ),
  );
  drawRooms();
  onEach(["rooms", "online", "seat"], drawRooms, signal);
}

/**
 * A game's private room is listed only while the user has a seat there, or someone else is in it.
 * @param {Room} room
 */
function isListed({ id, guild, headCount, voices }) {
  if (!guild.temporary) return !isSiteGuild(guild);
  return (
    session.seat?.channel_id === id ||
    headCount > Number(voices.some(({ user_id }) => user_id === must(session.user).id))
  );
}

/** @param {{id: string, name: string, count: number, people: string[]}} fields */
function roomCard({ id, name, count, people }) {
  return h(
    "a",
    { class: "card link-card", href: `#/room/${id}`, "data-key": id },
    h("span", {}, h("strong", {}, name), h("small", {}, count ? t("room.count", { count }) : t("room.empty"))),
    h(
      "span",
      { class: "avatars" },
      people.slice(0, 4).map((each) => avatar({ name: each })),
    ),
  );
}

/** @param {Game} game */
function lobbyCard(game) {
  return h(
    "a",
    { class: "card link-card", href: `#/lobby/${game.kind}` },
    emblem(game),
    h("span", {}, h("strong", {}, game.t("title")), h("small", {}, game.t("lobby"))),
  );
}

function askRoomName() {
  /** @param {Record<string, string>} values */
  const create = async ({ name, room }) => {
    await ensureAccount(name);
    go(`#/room/${(await createRoom(room.trim())).id}`);
  };
  dialog(
    t("room.create"),
    form(
      create,
      field(t("room.name"), { name: "room", required: true, maxlength: 100, autocomplete: "off" }),
      !session.user && nameField(),
      submit(t("room.create.do")),
    ),
  );
}
