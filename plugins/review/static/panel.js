// A replay's review: the graph, each side's mistakes and luck, and the better move.

import { button, h, isRefusal, locale, redraw } from "/web/kit.js";
import { makeGraph } from "./graph.js";

/** @import { Api, PageAt } from "/web/kit.js" */

export const words = {
  start: ["Review this game", "Bu oyunu incele"],
  failed: ["The review could not be made.", "İnceleme yapılamadı."],
  progress: ["Reviewing: {done} / {total}", "İnceleniyor: {done} / {total}"],
  graph: ["How well {name} stood, move by move", "Hamle hamle {name} için durum"],
  "marks.mistake": ["Mistakes: {count}", "Hata: {count}"],
  "marks.blunder": ["Blunders: {count}", "Büyük hata: {count}"],
  luck: ["Luck {amount}", "Şans {amount}"],
  "played.mistake": ["{move} was a mistake.", "{move} hataydı."],
  "played.blunder": ["{move} was a blunder.", "{move} büyük hataydı."],
  better: ["Better: {move}", "Daha iyisi: {move}"],
  next: ["Next mistake", "Sonraki hata"],
};

const POLL_MS = 1000;
const SIGNS = { mistake: "?", blunder: "??" };

/** @param {HTMLElement} root @param {PageAt<"replay">} page */
export async function mount(root, page) {
  const { api, frames, players, replay, signal, t } = page;
  const path = /** @type {const} */ (`/table-games/replays/${replay.id}/review`);
  const positions = Object.keys(players).map(Number);
  const reader = page.position ?? positions[0];
  const steps = new Map(frames.map(({ number }, step) => [number, step]));
  const graph = makeGraph(t("graph", { name: players[reader].name }), frames.length - 1, page.goTo);
  const said = h("div", { class: "review-said", "aria-live": "polite" });
  const next = button(t("next"), goToNext, { class: "small" });
  const progress = h("progress");
  const shown = [graph.element, h("div", { class: "review-line" }, said, next), progress];
  const box = h("div", { class: "review" });
  /** @type {(Api.ReviewedMove & {step: number})[]} */
  let moves = [];

  /** A player is led through their own mistakes, and anyone else through all. */
  const toVisit = () => moves.filter(({ mark, position }) => mark && position === (page.position ?? position));

  function goToNext() {
    const { step } = toVisit().find((move) => move.step - 1 > page.step) ?? toVisit()[0];
    page.goTo(step - 1);
  }

  /** @param {number} position */
  function tally(position) {
    const counts = Object.entries(SIGNS).map(([mark, sign]) => {
      const count = moves.filter((move) => move.position === position && move.mark === mark).length;
      const label = t(`marks.${mark}`, { count });
      return h("span", { class: mark, role: "img", "aria-label": label, title: label }, h("b", {}, sign), count);
    });
    const luck = moves.flatMap((move) => move.luck?.[position] ?? []);
    const amount = luck
      .reduce((sum, each) => sum + each, 0)
      .toLocaleString(locale, { signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 });
    const name = h("bdi", {}, players[position].name);
    return h("p", { class: "review-tally" }, name, counts, luck.length > 0 && h("span", {}, t("luck", { amount })));
  }

  /** The better move is drawn on the position from which the marked one was played. */
  function showStep() {
    const move = moves.find(({ step }) => step === page.step + 1);
    graph.point(page.step);
    if (!move?.better) return redraw(said, positions.map(tally));
    const { position, mark, event, better } = move;
    const played = page.describe(event ?? { key: "moved", position });
    page.suggest(better.action);
    redraw(
      said,
      h("p", { class: mark }, h("bdi", {}, players[position].name), ": ", t(`played.${mark}`, { move: played })),
      h("p", { class: "better" }, t("better", { move: page.describe(better.event ?? asEvent(better.action)) })),
    );
  }

  /** @param {Api.Review | null} review */
  function show(review) {
    if (review?.status !== "running" && review?.status !== "done") {
      const start = button(t("start"), async () => show(await api("POST", path)), { class: "small" });
      box.classList.remove("card");
      return redraw(box, review?.status === "failed" && h("p", { role: "alert" }, t("failed")), start);
    }
    const running = review.status === "running";
    moves = review.moves.map((move) => ({ ...move, step: steps.get(move.frame) ?? 0 }));
    // Among more than two, one player's lead does not say how another stands.
    const telling = moves.filter(({ position }) => position === reader || positions.length === 2);
    graph.plot(
      telling.map(({ step, position, value, mark }) => {
        const own = position === reader;
        return { step, mark, own, lead: (own ? value : -value) / review.scale.decisive };
      }),
      !running,
    );
    const label = t("progress", { done: moves.length, total: review.total });
    Object.assign(progress, { hidden: !running, max: review.total || 1, value: moves.length, ariaLabel: label });
    graph.element.dataset.progress = running ? label : "";
    next.hidden = !toVisit().length;
    box.classList.add("card");
    if (!box.contains(said)) redraw(box, shown);
    showStep();
    if (running) setTimeout(() => signal.aborted || read(review), POLL_MS);
  }

  /** @param {Api.Review | null} known What to keep showing if the server does not answer. */
  async function read(known) {
    const review = await api("GET", path).catch((error) => {
      if (!isRefusal(error)) throw error;
      return error.code === "UNKNOWN_REPLAY" ? null : known;
    });
    show(review);
  }

  page.onStep(showStep);
  root.append(box);
  await read(null);
}

/** An action of a game that tells no events, in the form of one. @param {Api.GameAction} action */
const asEvent = ({ type, ...values }) => ({ key: type, values });
