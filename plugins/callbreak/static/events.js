import { cardName } from "./cards.js";
import { points } from "./points.js";

/** @import { Api, Describe } from "/web/kit.js" */

export const words = {
  "event.deal": ["dealt round {round}", "{round}. turu dağıttı"],
  "event.bid": ["bid {bid}", "{bid} el söyledi"],
  "event.redeal": ["The bids were too low", "Söylenen eller az kaldı"],
  "event.play": "{card}",
  "event.trick": ["took trick {number} with {card}", "{number}. eli {card} ile aldı"],
  "event.score": [
    "bid {bid} and took {tricks}: {points}, for a total of {total}",
    "{bid} söyledi, {tricks} aldı: {points}; toplam {total}",
  ],
};

/** @type {Describe<{card?: Api.CardsCard, points: number, total: number}>} */
export function describe({ key, values }, { t }) {
  if (values.card) return t(`event.${key}`, { ...values, card: cardName(values.card, t) });
  if (key === "score")
    return t("event.score", { ...values, points: points(values.points), total: points(values.total) });
}
