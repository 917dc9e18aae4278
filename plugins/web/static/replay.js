// One finished game, stepped through on its own board.

import { Refusal, api, request } from "./api.js";
import { playersOf } from "./chairs.js";
import { h, redraw, svg } from "./dom.js";
import { t } from "./language.js";
import { endedAt, ownPosition } from "./replays.js";
import { signInFirst } from "./router.js";
import { session } from "./session.js";
import { gameOf } from "./site.js";
import { showStage } from "./stage.js";
import { button } from "./widgets.js";

const STEP_MS = 900;
const ICONS = {
  first: "M5 5h3v14H5zM20 5v14L9 12z",
  previous: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  last: "M16 5h3v14h-3zM4 5v14l11-7z",
};

export async function show(root, [id], signal) {
  if (!session.user) return redraw(root, signInFirst());
  const { replay, frames } = await readReplay(id);
  const game = gameOf(replay.game);
  const [players, position, last] = [playersOf(replay.players), ownPosition(replay), frames.length - 1];
  const body = h("div");
  const update = await showStage(body, game, { signal });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("replay.step"),
    oninput: () => stepTo(slider.valueAsNumber),
  });
  const buttons = h("div", { class: "row" });
  const counter = h("output");
  let index = 0;
  let timer = null;

  function stepTo(wanted, playing = false) {
    index = Math.max(0, Math.min(last, wanted));
    clearTimeout(timer);
    timer =
      playing && index < last && !signal.aborted ? setTimeout(() => stepTo(index + 1, true), STEP_MS) : null;
    slider.value = index;
    counter.textContent = `${index} / ${last}`;
    redraw(
      buttons,
      control("first", () => stepTo(0)),
      control("previous", () => stepTo(index - 1)),
      timer
        ? control("pause", () => stepTo(index), "play")
        : control("play", () => stepTo(index < last ? index + 1 : 0, true)),
      control("next", () => stepTo(index + 1)),
      control("last", () => stepTo(last)),
    );
    const { game_view: view, at } = frames[index];
    update({ view, position, players, at: Date.parse(at), result: index === last ? replay.result : null });
  }

  addEventListener(
    "keydown",
    (event) => {
      const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
      if (wanted === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      stepTo(wanted);
    },
    { signal },
  );

  root.classList.add("at-table", "in-replay");
  redraw(
    root,
    h(
      "div",
      { class: "table-bar" },
      h(
        "div",
        { class: "table-heading" },
        h("a", { class: "back", href: "#/replays", "aria-label": t("nav.replays") }, "‹"),
        h("div", {}, h("h1", {}, game.t("title")), h("small", {}, endedAt(replay))),
      ),
      replay.exportable && button(t("replay.export"), () => download(id), { class: "small" }),
    ),
    body,
    h("div", { class: "card stepper" }, buttons, slider, counter),
  );
  stepTo(0);
}

function control(name, onclick, key = name) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", key === "play" && "primary"],
      "aria-label": t(`replay.${name}`),
      "data-key": key,
      onclick,
    },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })),
  );
}

async function readReplay(id) {
  const frames = [];
  let page = { next_offset: 0 };
  while (page.next_offset !== null) {
    page = await api("GET", `/table-games/replays/${id}?limit=200&offset=${page.next_offset}`);
    frames.push(...page.frames.filter((frame) => frame.game_view));
  }
  if (!frames.length) throw new Refusal({ code: "UNKNOWN_REPLAY" });
  return { replay: page.replay, frames };
}

/** A plain link could not send the token. */
async function download(id) {
  const response = await request("GET", `/v1/table-games/replays/${id}/export`);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
