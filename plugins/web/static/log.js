// The list of what has happened in a game.

import { h } from "./dom.js";
import { addWords, t } from "./language.js";
import { eventsOf, narrator } from "./narration.js";
import { nameAt } from "./verdicts.js";

/** @import { Api, Frame } from "/web/kit.js" */
/** @import { Game } from "./site.js" */
/** @import { StageState } from "./stage.js" */

export const words = {
  "log.empty": ["Nothing has happened yet.", "Henüz bir şey olmadı."],
};
addWords(words);

const NEAR_END_PX = 48;

/**
 * Resolves to `{element, draw(frames, state)}`. A frame is `{position, events}`.
 * With `goTo(step)`, each line leads to its frame, and `state.step` is marked.
 * @param {Game} game @param {(step: number) => void} [goTo]
 */
export async function makeLog(game, goTo) {
  const { text, numbered, notate } = await narrator(game);
  const list = h("ol", { "data-empty": t("log.empty") });
  const element = h("div", { class: "game-log scroll-box", role: "region", "aria-label": t("log"), tabindex: 0 }, list);
  /** @type {{frames: Frame[], names: string | null}} */
  let drawn = { frames: [], names: null };
  let moves = 0;

  /** @param {Api.Event} event @param {number} step @param {StageState} state */
  function line(event, step, state) {
    if (event.key === "taken_back") strikeOut(Number(event.values?.moves));
    const isMove = event.key === numbered;
    const said = isMove ? notate(event.values?.notation) : text(event, state);
    if (said === null || event.key === "ready") return null;
    const second = isMove && moves++ % 2 === 1;
    const lead = isMove
      ? !second && h("small", {}, `${(moves + 1) / 2}. `)
      : event.position && [h("bdi", {}, nameAt(state.players, event.position)), " "];
    const kind = isMove
      ? second
        ? "move second"
        : "move"
      : event.key === "hand_started"
        ? "heading"
        : !event.position && "general";
    const content = goTo ? h("button", { type: "button", onclick: () => goTo(step) }, lead, said) : [lead, said];
    return h("li", { class: kind, "data-step": step }, content);
  }

  /** @param {number} count How many of the latest moves were taken back. */
  function strikeOut(count) {
    for (const move of [...list.querySelectorAll(".move:not(.undone)")].slice(-count)) {
      move.classList.add("undone");
      moves--;
    }
  }

  /** @param {Frame[]} frames @param {StageState} state */
  function draw(frames, state) {
    const { players, step } = state;
    const names = JSON.stringify(Object.values(players).map(({ name }) => name));
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
    // A long match has thousands of lines, so those that still hold are kept.
    const kept =
      names === drawn.names && drawn.frames.every((frame, index) => frame === frames[index]) ? drawn.frames.length : 0;
    if (!kept) {
      moves = 0;
      list.replaceChildren();
    }
    for (let index = kept; index < frames.length; index++)
      list.append(...eventsOf(frames[index]).flatMap((event) => line(event, index, state) ?? []));
    drawn = { frames: [...frames], names };
    if (goTo) mark(step);
    else if (atEnd) element.scrollTop = element.scrollHeight;
  }

  /** @param {number | undefined} step */
  function mark(step) {
    for (const old of list.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
    const lines = list.querySelectorAll(`[data-step="${step}"]`);
    for (const each of lines) each.setAttribute("aria-current", "step");
    if (lines.length) element.scrollTop = /** @type {HTMLElement} */ (lines[0]).offsetTop - element.clientHeight / 2;
  }

  return { element, draw };
}
