// Choosing how to play a game, and opening its table.

import { Refusal } from "./api.js";
import { ensureAccount, suggestedName } from "./auth.js";
import { h } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { readStored, writeStored } from "./storage.js";
import { freePositions, giveUpSeat, openTable, ownSlot, seatBots, tableHash } from "./seating.js";
import { readFeatures, session } from "./session.js";
import { emblem, site } from "./site.js";
import { panels } from "./plugins.js";
import { go } from "./router.js";
import { choice, dialog, field, form, link, submit } from "./widgets.js";

const SPEEDS = ["fast", "normal", "slow"];

export const nameField = () =>
  field(t("account.name"), {
    name: "name",
    value: suggestedName(),
    required: true,
    maxlength: 32,
    autocomplete: "nickname",
  });

export const gameFeatures = (kind) => session.features?.games.find(({ game }) => game === kind);

/** "30 s a turn", or "10 min each". */
export function paceOf(kind, speed) {
  const features = gameFeatures(kind);
  if (!features) return null;
  const seconds = features.speeds[speed];
  const time =
    seconds % 60 || seconds === 60 ? t("seconds", { count: seconds }) : t("minutes", { count: seconds / 60 });
  return t(`pace.${features.clock}`, { time });
}

export function gameCards(choose) {
  const card = (game) =>
    h(
      "button",
      {
        type: "button",
        class: "game-card",
        "data-game": game.kind,
        "data-key": game.kind,
        onclick: () => choose(game),
      },
      emblem(game),
      h("strong", {}, game.t("title")),
      h("small", {}, t("game.players", { count: game.positions.length })),
    );
  return h("div", { class: "game-cards" }, site.games.map(card));
}

export function askGame(target) {
  const box = dialog(
    t("home.games"),
    gameCards((game) => {
      box.close();
      askHowToPlay(game, target);
    }),
  );
}

/** `target` is `[roomId, slot]`. With none, the table opens in the user's own room. */
export function askHowToPlay(game, target) {
  const rankable = session.features?.ranked && gameFeatures(game.kind)?.rankable;
  const speeds = SPEEDS.map((speed) => [
    speed,
    [t(`speed.${speed}`), h("small", {}, paceOf(game.kind, speed))],
  ]);
  const withBots = submit(t("play.bots"), { name: "company", value: "bots", autofocus: true });
  const ranked = h("input", {
    type: "checkbox",
    name: "ranked",
    onchange: () => (withBots.disabled = ranked.checked),
  });
  const open = new AbortController();
  const context = {
    get terms() {
      return { game: game.kind, speed: choices.elements.speed.value, ranked: ranked.checked };
    },
    channelId: target?.[0] ?? null,
    close: () => box.close(),
  };
  const extras = h("div", { class: "panels stack" });
  const choices = form(
    (values) => start(game, target, values),
    !session.user && nameField(),
    choice(t("speed"), "speed", speeds, readStored("speed") ?? "normal"),
    rankable && h("label", { class: "check" }, ranked, t("play.ranked")),
    extras,
    withBots,
    submit(t("play.friends"), { name: "company", value: "friends", class: "button" }),
    !target && game.module.lobby && link(game.t("lobby"), `#/lobby/${game.kind}`),
  );
  const box = dialog(game.t("title"), h("p", { class: "muted" }, game.t("about")), choices);
  extras.append(...panels("opening", open.signal, context));
  choices.addEventListener("change", () => emit("terms", context.terms));
  box.addEventListener("close", () => open.abort());
}

async function start(game, target, { name, speed, ranked, company }) {
  writeStored("speed", speed);
  await ensureAccount(name);
  if (!session.features.gamesOn) await readFeatures();
  if (!session.features.gamesOn) throw new Refusal({ code: "GAMES_OFF" });
  if (!(await giveUpSeat())) return;
  const [roomId, slot] = target ?? (await ownSlot());
  const { summary } = await openTable(roomId, slot, { game: game.kind, speed, ranked: Boolean(ranked) });
  try {
    if (company === "bots") await seatBots(roomId, slot, freePositions(summary));
  } finally {
    go(tableHash(roomId, slot));
  }
}
