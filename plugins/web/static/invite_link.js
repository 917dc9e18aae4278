// The link that invites people to a room or a table. It is shown only once the server has vouched for it.

import { api } from "./api.js";
import { now } from "./clock.js";
import { h, redrawer } from "./dom.js";
import { on, onEach } from "./gateway.js";
import { addWords, dateAndTime, t } from "./language.js";
import { must } from "./must.js";
import { roomOf, session } from "./session.js";
import { readStored, writeStored } from "./storage.js";
import { dialog, quietly, shareLink, toast } from "./widgets.js";

export const words = {
  "invite.to_game": [
    "The link is only for this game and its rematches.",
    "Bağlantı yalnızca bu oyun ve rövanşları içindir.",
  ],
  "invite.to_room": [
    "Anyone with this link joins the whole room and stays a member, with all its tables, talk and calls. The link works until {until}.",
    "Bu bağlantıyı alan herkes odanın tamamına kalıcı üye olur; bütün masalara, sohbete ve sesli görüşmelere girebilir. Bağlantı şu tarihe kadar geçerli: {until}.",
  ],
  "invite.replaced": [
    "That link was withdrawn. Copy this new one.",
    "O bağlantı geri çekilmişti. Bu yenisini kopyala.",
  ],
};
addWords(words);

const DAY_SECONDS = 86_400;
const LINK_DAYS = 7;
const CHECK_MS = 10_000;

/**
 * Null if it has been withdrawn.
 * @param {string} code
 */
const readInvite = (code) =>
  api("GET", `/invites/${code}`).catch((error) => (error.code === "UNKNOWN_INVITE" ? null : Promise.reject(error)));

/**
 * The user's invite to a room. Each is reused for a day, because a room has a limit on invites.
 * @param {string} roomId
 */
async function ownInvite(roomId) {
  const code = readStored("invites")?.[roomId];
  const last = code && (await readInvite(code));
  const isFresh =
    last && last.expires_at !== null && Date.parse(last.expires_at) > now() + (LINK_DAYS - 1) * DAY_SECONDS * 1000;
  if (isFresh && last.inviter_id === session.user?.id) return last;
  const invite = await api("POST", `/channels/${roomId}/invites`, { max_age: LINK_DAYS * DAY_SECONDS });
  const others = Object.entries(readStored("invites") ?? {}).filter(([id]) => session.user && roomOf(id));
  writeStored("invites", { ...Object.fromEntries(others), [roomId]: invite.code });
  return invite;
}

/**
 * Resolves to the link, under what it admits to. While it is on the page, one that dies is replaced.
 * @param {string} roomId @param {string | null} slot @param {AbortSignal} signal
 */
export async function inviteLink(roomId, slot, signal) {
  const element = h("div", { class: "stack" });
  const draw = redrawer(element);
  async function refresh() {
    const { code, guild, expires_at } = await ownInvite(roomId);
    draw(code, () => [
      h(
        "p",
        { class: "muted" },
        t(guild.temporary ? "invite.to_game" : "invite.to_room", { until: dateAndTime(must(expires_at)) }),
      ),
      shareLink(`${location.origin}/#/invite/${code}${slot ? `/${slot}` : ""}`),
    ]);
    return guild;
  }
  const guild = await refresh();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  function check() {
    const isShown = () => element.isConnected && !document.hidden && session.online && roomOf(roomId);
    queue = quietly(queue.then(async () => isShown() && refresh()));
  }
  // The gateway says nothing of invites. In a private room they all end when someone is put out.
  on(
    "VOICE_STATE_UPDATE",
    (voice) => guild.temporary && voice.guild_id === guild.id && !voice.channel_id && check(),
    signal,
  );
  // A browser copies only during the tap, so the server can be asked only afterwards.
  element.addEventListener("copy", async () => {
    const copied = element.querySelector("input");
    check();
    await queue;
    if (!copied?.isConnected) toast(t("invite.replaced"));
  });
  onEach(["kicked", "online"], check, signal);
  document.addEventListener("visibilitychange", check, { signal });
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : check()), CHECK_MS);
  return element;
}

/** @param {string} roomId @param {string | null} slot */
export async function showInviteLink(roomId, slot) {
  const open = new AbortController();
  dialog(t("invite"), await inviteLink(roomId, slot, open.signal)).addEventListener("close", () => open.abort());
}
