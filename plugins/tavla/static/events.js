import { nearSide } from "./sides.js";

/** @import { Api, Describe } from "/web/kit.js" */

export const words = {
  "event.hand_started": ["Game {hand}", "{hand}. oyun"],
  "event.opening_roll": ["Opening roll: White {white}, Black {black}", "Başlangıç zarı: Beyaz {white}, Siyah {black}"],
  "event.roll": ["rolled {dice}", "{dice} attı"],
  "event.no_play": ["rolled {dice}, and had no move", "{dice} attı, gele"],
  "event.move": "{steps}",
  "event.resigned_game": ["resigned this game", "bu oyunu verdi"],
  "event.score.two": ["scored 2 points", "2 sayı aldı"],
  "event.score": ["scored 1 point", "1 sayı aldı"],
  "event.score.mars": ["scored 2 points for a mars", "marsla 2 sayı aldı"],
};

/** @type {Describe<{dice: number[], notation: string, mars?: boolean, points?: number}, Api.TavlaView>} */
export function describe({ key, values }, { t, state }) {
  // Points are numbered as on the viewer's board.
  /** @param {string} name */
  const place = (name) => (/\D/.test(name) ? t(name) : nearSide(state) === "white" ? name : String(25 - Number(name)));
  if (key === "roll" || key === "no_play") return t(`event.${key}`, { dice: values.dice.join("-") });
  if (key === "move") return t("event.move", { steps: values.notation.replace(/\w+/g, place) });
  if (key === "score" && values.points === 2) return t(values.mars ? "event.score.mars" : "event.score.two");
}
