// What the screens of a room check before they go in.

import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import { t } from "./language.js";
import { errorNotice, showScreen, signInLink } from "./router.js";
import { giveUpSeat, inviteUrl, tableHash } from "./seating.js";
import { readFeatures, roomOf, session } from "./session.js";
import { button, dialog, link, notice, shareLink } from "./widgets.js";

/** The room, or null once `root` says why not. */
export async function requireRoom(root, roomId, signal) {
  const refuse = (reason) => void redraw(root, reason);
  if (!session.user)
    return refuse(
      notice(
        t("missing.room"),
        signInLink(t("invite.signin"), "button"),
        link(t("nav.home"), "#/", "primary"),
      ),
    );
  if (!session.online) {
    on("online", showScreen, signal);
    return refuse(notice(t("reconnecting")));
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
  const invite = async () =>
    dialog(
      t("invite"),
      h("p", { class: "muted" }, t("invite.how")),
      shareLink(await inviteUrl(roomId, slot)),
    );
  return button(t("invite"), invite, attributes);
}
