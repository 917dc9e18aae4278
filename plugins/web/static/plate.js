import { countdown } from "./clock.js";
import { h, redrawer } from "./dom.js";
import { t as pageWord } from "./language.js";
import { isAmong } from "./verdicts.js";
import { avatar } from "./widgets.js";

/** @import { Child, Player, Reading, Translate } from "/web/kit.js" */
/** @import { StageState } from "./stage.js" */

/** @typedef {{name: (player: Player) => Child, panels: (position: number) => Node[]}} PlateParts */

const SIDE_MARKS = "◆●▲";

/**
 * The mark that partners share, or null at a table with no sides.
 * @param {number[][]} sides @param {number} position
 */
export function sideMark(sides, position) {
  const index = sides.findIndex((side) => side.includes(position));
  const label = pageWord("plate.side", { number: index + 1 });
  return index < 0
    ? null
    : h(
        "span",
        { class: ["side-mark", `side-${index}`], role: "img", "aria-label": label, title: label },
        SIDE_MARKS[index] ?? index + 1,
      );
}

/** A player's name, clock and standing, for a board to put where they sit. */
export class Plate {
  /**
   * A live table passes `parts`: `name(player)` draws the name, and `panels(position)` what plugins add.
   * @param {number} position @param {PlateParts} [parts]
   */
  constructor(position, parts) {
    /** @type {PlateParts["name"]} */
    this.drawName = parts?.name ?? (({ name }) => h("bdi", { title: name }, name));
    this.position = position;
    this.details = h("span", { class: "plate-details" });
    this.clock = countdown();
    const who = h("span", { class: "plate-who" });
    this.drawWho = redrawer(who);
    this.element = h("div", { class: "plate", "data-position": position }, who, this.details, this.clock);
    who.after(...(parts?.panels(position) ?? []));
  }

  /** @param {StageState} state @param {Reading | null} reading @param {Translate} t */
  update(state, reading, t) {
    const { players, turn, sides, view } = state;
    const player = players[this.position] ?? { name: t("someone") };
    const onTurn = turn.includes(this.position);
    const notes = this.#notes(state, player).flatMap((key) => (key ? t(key) : []));
    const total = view.match?.totals?.[this.position];
    this.element.classList.toggle("on-turn", onTurn);
    this.element.classList.toggle("out", Boolean(player.out));
    this.clock.set(reading);
    this.drawWho([player, notes, onTurn, total, sides], () => [
      avatar(player),
      h(
        "span",
        { class: "plate-name" },
        this.drawName(player),
        h(
          "small",
          { title: notes.join(" · ") },
          sideMark(sides, this.position),
          total !== undefined && h("b", { class: "plate-total", title: t("plate.total") }, total),
          notes.join(" · "),
        ),
      ),
      onTurn && h("span", { class: "unseen" }, t("plate.turn")),
    ]);
  }

  /**
   * The most urgent come first, since a narrow plate cuts off the rest.
   * @param {StageState} state @param {Player} player
   */
  #notes({ view, position, sides, result, handResult }, player) {
    const isPartner =
      position !== this.position && sides.some((side) => isAmong(side, position) && side.includes(this.position));
    const absence = player.automatic
      ? "plate.stand_in"
      : player.connected === false
        ? "plate.away"
        : Boolean(player.timeouts) && "plate.late";
    return [
      position === this.position && "plate.you",
      player.out ? "plate.out" : !result && (player.removed ? "plate.removed" : absence),
      (result ?? handResult)?.winners?.includes(this.position) && "plate.winner",
      isPartner && "plate.partner",
      view.match?.between && !view.match.waiting?.includes(this.position) && "plate.ready",
      player.level && player.level !== "normal" && `level.${player.level}`,
    ];
  }
}
