// Where an invite link lands: `#/invite/CODE`, or `#/invite/CODE/SLOT` for one table.

import { api } from "./api.js";
import { ensureAccount, nameField } from "./auth.js";
import { h, redraw } from "./dom.js";
import { addWords, t } from "./language.js";
import { errorNotice, go, signInLink } from "./router.js";
import { isSlot, tableHash } from "./seating.js";
import { awaitRoom, session } from "./session.js";
import { form, notice, submit } from "./widgets.js";

export const words = {
  "invite.welcome": ["You are invited", "Davetlisin"],
  "invite.accept": ["Join", "Katıl"],
};
addWords(words);

/** @param {HTMLElement} root @param {string[]} parts */
export async function show(root, [code, slot]) {
  if (!code || (slot && !isSlot(slot))) return redraw(root, errorNotice(t("missing.link")));
  const { guild, channel } = await api("GET", `/invites/${code}`);

  /** @param {Record<string, string>} values */
  async function accept({ name }) {
    await ensureAccount(name, code);
    // A new guest is a member already, and may have used the invite up.
    if (!session.guilds.has(guild.id)) await api("POST", `/invites/${code}`);
    await awaitRoom((room) => room.guild.id === guild.id);
    // Nobody is seated here: only the table's own screen can show its terms, which come first.
    go(slot ? tableHash(channel.id, slot) : `#/room/${channel.id}`, { replace: true });
  }

  redraw(
    root,
    notice(
      t("invite.welcome"),
      h("p", { class: "lead" }, h("bdi", {}, guild.name)),
      form(accept, !session.user && nameField(), submit(t("invite.accept"))),
      !session.user && signInLink(t("invite.signin")),
    ),
  );
}
