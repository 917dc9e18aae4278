// The checks that the room and table screens make before they join the room.

import { currentToken, loaded } from "./api.js";
import { redraw } from "./dom.js";
import { on } from "./gateway.js";
import { t } from "./language.js";
import { errorNotice, showScreen, signInLink } from "./router.js";
import { giveUpSeat, tableHash } from "./seating.js";
import { readFeatures, roomOf, session } from "./session.js";
import { button, link, notice } from "./widgets.js";

/** Resolves to the room. If it cannot be entered, `root` shows why and the result is null. */
export async function requireRoom(root, roomId, signal) {
  const refuse = (reason) => {
    redraw(root, reason);
    return null;
  };
  if (!currentToken())
    return refuse(
      notice(
        t("missing.room"),
        signInLink(t("invite.signin"), "button"),
        link(t("nav.home"), "#/", "primary"),
      ),
    );
  if (!session.online) {
    on("online", () => showScreen(), signal);
    return refuse(notice(session.refusal?.explain() ?? t("reconnecting")));
  }
  if (!roomOf(roomId)) return refuse(errorNotice(t("missing.room")));
  if (!session.features.gamesOn) await readFeatures();
  if (!session.features.gamesOn) return refuse(errorNotice(t("error.GAMES_OFF")));
  if (session.seat && session.seat.channel_id !== roomId) {
    return refuse(
      notice(
        t("seat.elsewhere"),
        link(t("seat.return"), tableHash(session.seat.channel_id, session.seat.slot), "primary"),
        button(t("seat.give_up"), async () => (await giveUpSeat()) && showScreen()),
      ),
    );
  }
  for (const name of ["rooms", "online"]) on(name, () => roomOf(roomId) || showScreen(), signal);
  return signal.aborted ? null : roomOf(roomId);
}

export function inviteButton(roomId, slot, attributes) {
  const invite = async () => (await loaded(import("./invite_link.js"))).showInviteLink(roomId, slot);
  return button(t("invite"), invite, attributes);
}
