// A table that waits for its players: its terms, its chairs, and the ways to fill them.

import { api } from "./api.js";
import { awaitStart } from "./call_back.js";
import { chairs, sitButton } from "./chairs.js";
import { h, redraw } from "./dom.js";
import { emit } from "./gateway.js";
import { inviteLink } from "./invite_link.js";
import { addWords, listed, t } from "./language.js";
import { must } from "./must.js";
import { playersOf } from "./players.js";
import { freePositions, giveUpSeat, openPositions, seatBots, sitDown } from "./seating.js";
import { roomOf, session } from "./session.js";
import { readStored, writeStored } from "./storage.js";
import { levelChoice } from "./term_fields.js";
import { gameFeatures } from "./terms.js";
import { describeTable } from "./terms_card.js";
import { button, confirm } from "./widgets.js";

/** @import { Api, Child, Player } from "/web/kit.js" */
/** @import { Feed } from "./feed.js" */

export const words = {
  "invite.friends": ["Invite your friends", "Arkadaşlarını çağır"],
  "lobby.waiting": ["Waiting for {count} more", "{count} kişi daha bekleniyor"],
  "lobby.impatient": ["Don’t want to wait?", "Beklemek istemiyor musun?"],
  "lobby.fill": ["Start now with bots", "Botlarla hemen başla"],
  "chair.bot": ["Add bot", "Bot ekle"],
  "chair.unbot": ["Remove", "Kaldır"],
  "lobby.absent": ["The game starts when {names} is back", "{names} dönünce oyun başlayacak"],
  "lobby.absent.several": ["The game starts when {names} are back", "{names} dönünce oyun başlayacak"],
  "lobby.sit": ["Take a seat", "Masaya otur"],
  "lobby.choose": ["Choose a chair. Partners are marked alike.", "Bir sandalye seç. Eşler aynı işareti taşır."],
  "lobby.reserved": [
    "Every free chair is kept for someone. You can watch.",
    "Boş sandalyelerin hepsi ayrılmış. İzleyebilirsin.",
  ],
  "lobby.may_go": [
    "You can go and paste it. Your chair is kept, and this tab calls you when the game starts.",
    "Gidip bağlantıyı paylaşabilirsin. Sandalyen sende kalır, oyun başlayınca bu sekme haber verir.",
  ],
  "chair.remove.ask": [
    "Remove {name}? They cannot sit at this table again, but stay in the room and its talk.",
    "{name} masadan kaldırılsın mı? Bu masaya bir daha oturamaz, ama odada ve sohbette kalır.",
  ],
  "chair.kick.ask": [
    "Remove {name} from this game, its talk and its call? The link stops working, and you get a new one.",
    "{name} bu oyundan, sohbetinden ve sesli görüşmesinden çıkarılsın mı? Bağlantı geçersiz olur, sana yenisi verilir.",
  ],
  "chair.release": ["Release", "Boşalt"],
};
addWords(words);

/**
 * Returns `draw(panels)`, which gives the lobby for the feed's present table.
 * @param {Feed} feed @returns {(panels: Child) => HTMLElement}
 */
export function makeLobby(feed) {
  const { roomId, slot, path } = feed;
  const { summary: opened } = must(feed.table);
  // With no host to release them, reserved chairs can go to nobody else.
  const invitation = (opened.host || !opened.reserved) && invitationCard(feed, opened.casual);
  const [terms, notes] = [h("div"), h("div")];
  describeTable(opened).then(({ list, text }) => {
    redraw(terms, list);
    redraw(notes, text);
  });
  const offeredLevels = gameFeatures(opened.game)?.bot_levels ?? [];
  const remembered = /** @type {const} */ (`terms.${opened.game}`);
  let level = offeredLevels.find((offered) => offered === readStored(remembered)?.level);
  const levels = levelChoice(offeredLevels, level, (chosen) => {
    level = chosen;
    writeStored(remembered, { speed: opened.speed, options: opened.options ?? {}, ...readStored(remembered), level });
  });
  /** @param {number} position */
  const sit = async (position) => (await giveUpSeat()) && sitDown(roomId, slot, position);
  /** @param {number} position */
  const release = (position) => api("DELETE", `${path}/reservations/${position}`);

  return (panels) => {
    const { summary, viewer_position: mine } = must(feed.table);
    const free = freePositions(summary);
    const isHost = summary.host === must(session.user).id;
    const botsWelcome = mine !== null && !summary.ranked;
    const forBots = free.filter((position) => isHost || !summary.reserved?.[position]);
    if (mine !== null) awaitStart(roomId, slot);

    /**
     * A private room is the game's own, so its owner puts an unwanted guest out of that too.
     * @param {number} position @param {Player} player
     */
    async function remove(position, { id, name }) {
      const { guild, mine: ownsRoom } = must(roomOf(roomId));
      const kicks = guild.temporary && ownsRoom;
      if (!(await confirm(t(kicks ? "chair.kick.ask" : "chair.remove.ask", { name }), t("chair.unbot")))) return;
      await api("DELETE", `${path}/players/${position}`);
      if (kicks) emit("kicked", await api("DELETE", `/guilds/${guild.id}/members/${id}`));
    }

    async function fill() {
      for (const position of forBots) if (summary.reserved?.[position]) await release(position);
      await seatBots(roomId, slot, forBots, level);
    }

    /** @param {number} position @param {Player | undefined} player */
    function chairControls(position, player) {
      /** @param {string} key @param {() => unknown} work */
      const control = (key, work) =>
        button(t(key), work, {
          class: "small",
          "data-key": `chair ${position}`,
          "aria-label": t("chair.at", { action: t(key), position }),
        });
      if (player?.bot) return botsWelcome && control("chair.unbot", () => api("DELETE", `${path}/bots/${position}`));
      if (player)
        return isHost && summary.casual && position !== mine && control("chair.unbot", () => remove(position, player));
      if (mine === null) return sitButton(summary, position, sit);
      if (summary.reserved?.[position]) return isHost && control("chair.release", () => release(position));
      return botsWelcome && control("chair.bot", () => seatBots(roomId, slot, [position], level));
    }

    return h(
      "div",
      { class: ["lobby", mine === null && "unseated"] },
      h(
        "section",
        { class: "card" },
        h("h2", { role: "status" }, waitingLine(summary)),
        chairs(summary, chairControls),
      ),
      h(
        "div",
        { class: "stack" },
        h(
          "section",
          { class: "card stack table-terms" },
          h("h2", {}, t("terms.title")),
          terms,
          mine === null && seatOffer(summary, sit),
          notes,
        ),
        panels,
        mine !== null && invitation,
        botsWelcome &&
          forBots.length > 0 &&
          h(
            "section",
            { class: "card stack" },
            h("h2", {}, t("lobby.impatient")),
            levels,
            button(t("lobby.fill"), fill),
          ),
      ),
    );
  };
}

/** @param {Api.Summary} summary */
function waitingLine(summary) {
  const count = freePositions(summary).length;
  const away = Object.values(playersOf(summary.players)).filter(({ connected }) => !connected);
  if (count || !away.length) return t("lobby.waiting", { count });
  return t(away.length > 1 ? "lobby.absent.several" : "lobby.absent", { names: listed(away.map(({ name }) => name)) });
}

/**
 * With partners it matters which chair one takes, so no button chooses for the user.
 * @param {Api.Summary} summary @param {(position: number) => unknown} sit
 */
function seatOffer(summary, sit) {
  const open = openPositions(summary);
  if (!open.length) return freePositions(summary).length > 0 && h("p", {}, t("lobby.reserved"));
  if (summary.sides && open.length > 1) return h("strong", {}, t("lobby.choose"));
  return button(t("lobby.sit"), () => sit(open[0]), { class: "primary take-seat" });
}

/** @param {Feed} feed @param {boolean | null | undefined} casual */
function invitationCard({ roomId, slot, signal }, casual) {
  const card = h("section", { class: "card stack invitation" }, h("h2", {}, t("invite.friends")));
  // A member who may not invite just sees no card.
  inviteLink(roomId, slot, signal).then(
    (link) => card.append(link, casual ? h("p", { class: "muted" }, t("lobby.may_go")) : ""),
    () => (card.hidden = true),
  );
  return card;
}
