// The dialog in which a player chooses how to play a game, and opens its table.

import { isRefusal, loaded, Refusal } from "./api.js";
import { ensureAccount, nameField } from "./auth.js";
import { h } from "./dom.js";
import { emit } from "./gateway.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { panels } from "./plugins.js";
import { go } from "./router.js";
import { forgiving, freePositions, giveUpSeat, openPrivateTable, openTable, seatBots, tableHash } from "./seating.js";
import { readFeatures, roomOf, session } from "./session.js";
import { hasLobby, loadPart } from "./site.js";
import { optionLabel, readGameFeatures, schemaOf } from "./terms.js";
import { TermsForm } from "./terms_form.js";
import { button, dialog, form, link, submit } from "./widgets.js";

/** @import { Places, Terms } from "/web/kit.js" */
/** @import { Target } from "./opening.js" */
/** @import { Level } from "./seating.js" */
/** @import { Game } from "./site.js" */
/** @import { GameFeatures } from "./terms.js" */

/**
 * `place` is `[roomId, slot]`. With none, the game gets a private room. So it does from another game's, whose link must not lead to it.
 * @param {Game} game @param {Target} [place]
 */
export async function askHowToPlay(game, place) {
  const target = place && !roomOf(place[0])?.guild.temporary ? place : null;
  const [features, { ways }] = await Promise.all([readGameFeatures(game.kind), loadPart(game, "terms")]);
  const chosen = new TermsForm(game, features, ways);
  const withBots = submit(t("play.bots"), { name: "company", value: "bots", autofocus: true });
  const ranked = h("input", { type: "checkbox", name: "ranked" });
  const rankedNote = h("span");
  const open = new AbortController();
  /** @type {Places["opening"]} */
  const context = {
    get terms() {
      const { takebacks, first, ...rankable } = chosen.terms;
      return forgiving({
        ...rankable,
        ...(!ranked.checked && { takebacks, first }),
        game: game.kind,
        ranked: ranked.checked,
      });
    },
    get name() {
      return /** @type {HTMLInputElement | null} */ (choices.elements.namedItem("name"))?.value.trim() || undefined;
    },
    channelId: target?.[0] ?? null,
    close: () => box.close(),
  };

  function recheck() {
    ranked.disabled = !chosen.rankable;
    ranked.checked &&= chosen.rankable;
    rankedNote.textContent = t(chosen.rankable ? "play.ranked" : "play.unrankable");
    withBots.disabled = ranked.checked;
    emit("terms", context.terms);
  }

  /** @param {Record<string, string>} values */
  async function play({ name, company }) {
    await ensureAccount(name);
    await start(game, context.terms, target, company === "bots").catch((error) => {
      throw namingOption(error, game, features);
    });
    chosen.remember();
  }

  const extras = h("div", { class: "panels stack" });
  const choices = form(
    play,
    chosen.element,
    h(
      "div",
      { class: "stack opening-actions" },
      !session.user && nameField(),
      session.features?.ranked && features.rankable && h("label", { class: "check" }, ranked, rankedNote),
      extras,
      withBots,
      submit(t("play.friends"), { name: "company", value: "friends", class: "button" }),
      !target && hasLobby(game) && link(game.t("lobby"), `#/lobby/${game.kind}`, "small"),
    ),
  );
  const showRules = async () => (await loaded(import("./rules.js"))).showRules(game);
  const rules = game.module.rules && button(t("rules"), showRules, { class: "inline" });
  const box = dialog(game.t("title"), h("p", { class: "muted" }, game.t("about"), " ", rules), choices);
  box.classList.add("opening");
  recheck();
  extras.append(...panels("opening", open.signal, context));
  choices.addEventListener("change", recheck);
  box.addEventListener("close", () => open.abort());
}

/** @param {Game} game @param {Terms & {level?: Level}} terms @param {Target | null} target @param {boolean} withBots */
async function start(game, { level, ...terms }, target, withBots) {
  if (!must(session.features).gamesOn) await readFeatures();
  if (!must(session.features).gamesOn) throw new Refusal({ code: "GAMES_OFF" });
  if (!(await giveUpSeat())) return;
  const [roomId, slot, { summary }] = target
    ? [...target, await openTable(...target, terms)]
    : await openPrivateTable(game.t("title"), terms);
  try {
    if (withBots) await seatBots(roomId, slot, freePositions(summary), level);
  } finally {
    go(tableHash(roomId, slot));
  }
}

/**
 * Only the game knows which options go together, so its own message is shown under the option's label.
 * @param {unknown} error @param {Game} game @param {GameFeatures} features
 */
function namingOption(error, game, features) {
  const { path = "", message } = (isRefusal(error) ? error.errors?.[0] : null) ?? {};
  const [field, name] = path.split(".");
  if (field !== "options" && field !== "players") return error;
  const label = name ? optionLabel(game, name, schemaOf(features, name)) : t("terms.players");
  return new Refusal({ message: game.t.has(`invalid.${path}`) ? game.t(`invalid.${path}`) : `${label}: ${message}` });
}
