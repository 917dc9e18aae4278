// The checks that the room and table screens make before they join the room.

import { currentToken, loaded } from "./api.js";
import { redraw } from "./dom.js";
import { on, onEach } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { errorNotice, showScreen, signInLink } from "./router.js";
import { giveUpSeat, tableHash } from "./seating.js";
import { readFeatures, roomOf, session } from "./session.js";
import { button, link, notice } from "./widgets.js";

/** @import { Attributes, Child } from "/web/kit.js" */

/**
 * Resolves to the room. If it cannot be entered, `root` shows why and the result is null.
 * @param {HTMLElement} root @param {string} roomId @param {AbortSignal} signal
 */
export async function requireRoom(root, roomId, signal) {
  /** @param {Child} reason */
  const refuse = (reason) => {
    redraw(root, reason);
    return null;
  };
  if (!currentToken())
    return refuse(
      notice(t("missing.room"), signInLink(t("invite.signin"), "button"), link(t("nav.home"), "#/", "primary")),
    );
  if (!session.online) {
    on("online", () => showScreen(), signal);
    return refuse(notice(session.refusal?.explain() ?? t("reconnecting")));
  }
  if (!roomOf(roomId)) return refuse(errorNotice(t("missing.room")));
  if (!must(session.features).gamesOn) await readFeatures();
  if (!must(session.features).gamesOn) return refuse(errorNotice(t("error.GAMES_OFF")));
  if (session.seat && session.seat.channel_id !== roomId) {
    return refuse(
      notice(
        t("seat.elsewhere"),
        link(t("seat.return"), tableHash(session.seat.channel_id, session.seat.slot), "primary"),
        button(t("seat.give_up"), async () => (await giveUpSeat()) && showScreen()),
      ),
    );
  }
  onEach(["rooms", "online"], () => roomOf(roomId) || showScreen(), signal);
  return signal.aborted ? null : roomOf(roomId);
}

/** @param {string} roomId @param {string | null} slot @param {Attributes} [attributes] */
export function inviteButton(roomId, slot, attributes) {
  const invite = async () => (await loaded(import("./invite_link.js"))).showInviteLink(roomId, slot);
  return button(t("invite"), invite, attributes);
}
