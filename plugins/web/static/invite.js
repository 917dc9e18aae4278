// Where an invite link lands: `#/invite/CODE`, or `#/invite/CODE/SLOT` for one table.

import { api } from "./api.js";
import { ensureAccount } from "./auth.js";
import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { nameField } from "./opening.js";
import { errorNotice, go, signInLink } from "./router.js";
import { freePositions, isSlot, listTables, sitDown, tableHash } from "./seating.js";
import { awaitRoom, session } from "./session.js";
import { form, notice, report, submit } from "./widgets.js";

export async function show(root, [code, slot]) {
  if (!code || (slot && !isSlot(slot))) return redraw(root, errorNotice(t("missing.link")));
  const { guild, channel } = await api("GET", `/invites/${code}`);

  async function accept({ name }) {
    await ensureAccount(name);
    await api("POST", `/invites/${code}`);
    await awaitRoom((room) => room.guild.id === guild.id);
    if (slot && !session.seat && session.features.gamesOn) await takeFreeChair(channel.id, slot).catch(report);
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

async function takeFreeChair(roomId, slot) {
  const table = (await listTables(roomId)).find((summary) => summary.slot === slot);
  if (table?.status === "lobby") await sitDown(roomId, slot, freePositions(table)[0]);
}
