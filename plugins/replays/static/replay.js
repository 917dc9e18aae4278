// One finished game, stepped through on its own board.

import { button, h, link, notice, redraw, svg } from "/web/kit.js";
import { download, endedAt, ownPosition } from "./list.js";
import { stopsOf } from "./stops.js";

/** @import { Page, PageAt } from "/web/kit.js" */

export const words = {
  "replay.step": ["Step of the game", "Oyunun adımı"],
  "replay.first": ["To the start", "Başa git"],
  "replay.previous": ["Step back", "Bir adım geri"],
  "replay.play": ["Play", "Oynat"],
  "replay.pause": ["Pause", "Duraklat"],
  "replay.next": ["Step forward", "Bir adım ileri"],
  "replay.last": ["To the end", "Sona git"],
  "replay.export": ["Download", "İndir"],
};

const STEP_MS = 900;
const ICONS = {
  first: "M5 5h3v14H5zM20 5v14L9 12z",
  previous: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  last: "M16 5h3v14h-3zM4 5v14l11-7z",
};

/** @param {HTMLElement} root @param {PageAt<"screen">} page */
export async function mount(root, page) {
  const {
    t,
    signal,
    path: [id],
  } = page;
  const { replay, frames } = await readReplay(page, id);
  if (!frames.length) return redraw(root, notice(t("error.UNKNOWN_REPLAY"), link(t("title"), "#/replays")));
  const [players, position, last] = [page.players(replay.players), ownPosition(replay, page.user), frames.length - 1];
  const stops = stopsOf(frames);
  const before = () => stops[Math.max(0, stopShown() - 1)];
  const after = () => stops[stopShown() + 1] ?? last;
  const stopShown = () => stops.findLastIndex((stop) => stop <= index);
  /** @param {keyof typeof ICONS} name @param {() => unknown} onclick @param {string} [key] */
  const control = (name, onclick, key = name) => iconButton(name, t(`replay.${name}`), key, onclick);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: stops.length - 1,
    value: 0,
    "aria-label": t("replay.step"),
    oninput: ({ target }) => stepTo(stops[target.valueAsNumber]),
  });
  const buttons = h("div", { class: "row" });
  const counter = h("output");
  const describe = await page.game(replay.game).narrator();
  const update = await page.showGame(root, replay.game, {
    back: { href: "#/replays", label: t("title") },
    facts: [endedAt(replay)],
    controls:
      replay.exportable &&
      button(t("replay.export"), () => download(page, `/table-games/replays/${id}/export`), { class: "small" }),
    footer: h("div", { class: "card stepper" }, buttons, slider, counter),
    record: replay,
    frames,
    goTo: (step) => stepTo(step),
  });
  /** @type {(() => unknown)[]} */
  const listeners = [];
  let index = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} wanted @param {boolean} [playing] */
  function stepTo(wanted, playing = false) {
    index = Math.max(0, Math.min(last, wanted));
    clearTimeout(timer);
    timer = playing && index < last && !signal.aborted ? setTimeout(() => stepTo(after(), true), STEP_MS) : undefined;
    slider.valueAsNumber = stopShown();
    counter.textContent = `${stopShown()} / ${stops.length - 1}`;
    redraw(
      buttons,
      control("first", () => stepTo(0)),
      control("previous", () => stepTo(before())),
      timer
        ? control("pause", () => stepTo(index), "play")
        : control("play", () => stepTo(index < last ? after() : 0, true)),
      control("next", () => stepTo(after())),
      control("last", () => stepTo(last)),
    );
    update(shown());
    for (const listener of listeners) listener();
  }

  function shown() {
    const { game_view: view, at } = frames[index];
    return { view, position, players, at: Date.parse(at), step: index, result: index === last ? replay.result : null };
  }

  addEventListener(
    "keydown",
    (event) => {
      const wanted = { ArrowLeft: before(), ArrowRight: after(), Home: 0, End: last }[event.key];
      if (wanted === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      stepTo(wanted);
    },
    { signal },
  );

  stepTo(0);
  const panels = page.panels("replay", {
    replay,
    frames,
    players,
    position,
    get step() {
      return index;
    },
    goTo: (step) => stepTo(step),
    onStep: (listener) => void listeners.push(listener),
    suggest: (suggestion) => void update({ ...shown(), suggestion }),
    describe: (event) => describe(event, shown()),
  });
  root.append(h("div", { class: "replay-panels" }, panels));
}

/** @param {keyof typeof ICONS} name @param {string} label @param {string} key @param {() => unknown} onclick */
function iconButton(name, label, key, onclick) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", key === "play" && "primary"],
      "aria-label": label,
      "data-key": key,
      onclick,
    },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })),
  );
}

/** @param {Page} page @param {string} id */
async function readReplay({ api }, id) {
  const frames = [];
  for (let offset = 0; ; ) {
    const page = await api("GET", `/table-games/replays/${id}?limit=200&offset=${offset}`);
    frames.push(...page.frames.filter((frame) => frame.game_view));
    if (page.next_offset === null) return { replay: page.replay, frames };
    offset = page.next_offset;
  }
}
