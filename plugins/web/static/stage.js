// A game's board, under the line that says whose turn it is or how the game ended.
// Tables, plugins' screens and games' own lobbies all show their games through this.

import { countdown } from "./clock.js";
import { h, redraw, redrawer } from "./dom.js";
import { listed } from "./language.js";
import { memoryStore } from "./storage.js";
import { applyStyles } from "./site.js";
import { screenWaker } from "./wake_lock.js";
import { avatar } from "./widgets.js";

const turnOf = (view) => view.turn;

/** Resolves to `update(state)`. With no `act`, nothing can be played. It all ends with `signal`. */
export async function showStage(root, game, { act, actions, store = memoryStore(), plateParts, signal }) {
  const [module] = await Promise.all([
    game.module.board?.() ?? import("./generic.js"),
    applyStyles(game, signal),
  ]);
  if (signal.aborted) return () => {};
  const { t } = game;
  const headline = h("strong");
  const hint = h("span");
  const surface = h("div", { class: "board", "data-game": game.kind });
  const stage = h(
    "section",
    { class: "stage" },
    h("p", { class: "status", role: "status" }, headline, hint),
    h("div", { class: "felt" }, surface),
  );
  const plates = new Map();
  const keepAwake = screenWaker(signal);
  let state;

  function plate(position, ...details) {
    if (!plates.has(position)) plates.set(position, new Plate(position, plateParts));
    const made = plates.get(position);
    redraw(made.details, details);
    if (state) made.update(state, clockOf(position), t);
    return made.element;
  }

  function clockOf(position) {
    const { view, turn, at } = state;
    if (!module.clock)
      return at == null && view.deadline_at && turn.includes(position)
        ? { until: Date.parse(view.deadline_at) }
        : null;
    const reading = module.clock(view, position);
    return at != null && reading?.until ? { left: reading.until - at } : reading;
  }

  redraw(root, stage);
  const draw = module.mount(surface, {
    kind: game.kind,
    t,
    store,
    signal,
    plate,
    hint: (text) => state?.result || (hint.textContent = text ?? ""),
    act: async (action) => (act ? act(action) : false),
    actions: async () => (actions && state.myTurn ? actions() : []),
  });

  return ({ view, position = null, players, result = null, at = null }) => {
    if (signal.aborted) return;
    const turn = result ? [] : [(module.turn ?? turnOf)(view) ?? []].flat();
    const myTurn = Boolean(act) && turn.includes(position);
    state = {
      view,
      position,
      players,
      result,
      at,
      turn,
      myTurn,
      playing: Boolean(act) && position !== null && !result,
    };
    keepAwake(state.playing);
    stage.dataset.state = result ? "ended" : myTurn ? "mine" : "theirs";
    const text = result ? verdict(state, t) : turnLine(state, t);
    if (headline.textContent !== text) headline.textContent = text;
    hint.textContent = result ? cause(state, t) : "";
    document.title = `${myTurn ? `● ${t("turn.mine")} · ` : ""}${t("title")} · Oyunhane`;
    for (const [seat, made] of plates) made.update(state, clockOf(seat), t);
    draw(state);
  };
}

const nameAt = (players, position, t) => players[position]?.name ?? t("someone");

function turnLine({ turn, myTurn, players }, t) {
  if (myTurn) return t("turn.mine");
  const names = listed(turn.map((position) => nameAt(players, position, t)));
  return turn.length ? t(turn.length > 1 ? "turn.several" : "turn.theirs", { names }) : t("turn.nobody");
}

export function verdict({ result, position, players }, t) {
  if (result.kind === "win") {
    const names = listed(result.winners.map((winner) => nameAt(players, winner, t)));
    return t(result.winners.includes(position) ? "verdict.won" : "verdict.winners", { names });
  }
  if (result.kind !== "forfeit") return t(`verdict.${result.kind}`);
  return t(result.loser === position ? "verdict.forfeited" : "verdict.forfeit", {
    name: nameAt(players, result.loser, t),
  });
}

export const cause = ({ result }, t) =>
  [t(`result.${result.reason}`), result.finish && t(`finish.${result.finish}`)].filter(Boolean).join(" · ");

/** A player's name, clock and standing, for a board to put where they sit. */
class Plate {
  /** A live table passes `parts`: `name(player)` draws the name, and `panels(position)` what plugins add. */
  constructor(position, parts) {
    this.drawName = parts?.name ?? (({ name }) => h("bdi", { title: name }, name));
    this.position = position;
    this.details = h("span", { class: "plate-details" });
    this.clock = countdown();
    const who = h("span", { class: "plate-who" });
    this.drawWho = redrawer(who);
    this.element = h("div", { class: "plate", "data-position": position }, who, this.details, this.clock);
    who.after(...(parts?.panels(position) ?? []));
  }

  update({ players, position, turn, result }, reading, t) {
    const player = players[this.position] ?? { name: t("someone") };
    const onTurn = turn.includes(this.position);
    const notes = [
      position === this.position && t("plate.you"),
      result?.winners?.includes(this.position) && t("plate.winner"),
      !result && player.connected === false && t("plate.away"),
      !result && player.timeouts > 0 && t("plate.late"),
    ].filter(Boolean);
    this.element.classList.toggle("on-turn", onTurn);
    this.clock.set(reading);
    this.drawWho([player, notes, onTurn], () => [
      avatar(player),
      h(
        "span",
        { class: "plate-name" },
        this.drawName(player),
        h("small", {}, notes.join(" · ")),
      ),
      onTurn && h("span", { class: "unseen" }, t("plate.turn")),
    ]);
  }
}
