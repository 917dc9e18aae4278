import { countdown } from "./clock.js";
import { h, redrawer } from "./dom.js";
import { avatar } from "./widgets.js";

/** A player's name, clock and standing, for a board to put where they sit. */
export class Plate {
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
