import { svg } from "/web/kit.js";
import { drawDie } from "./dice.js";
import { disc } from "./disc.js";

/** @import { Child, Section, Translate } from "/web/kit.js" */

const [POINT, HEIGHT] = [28, 96];

/**
 * The points from 6 down to 1. Each is written as its checkers, with `*` where one can land, or as `.` for none.
 * @param {string} written
 */
function home(written) {
  /** @param {string} checkers @param {number} index */
  const point = (checkers, index) => {
    const x = index * POINT;
    /** @param {string} letter @param {number} level */
    const piece = (letter, level) => {
      const y = HEIGHT - (level + 1) * (POINT - 2);
      if (letter === "*")
        return svg("circle", {
          cx: x + POINT / 2,
          cy: y + POINT / 2 - 1,
          r: 7,
          fill: "#17613f",
          stroke: "#fffaf0",
          "stroke-width": 2,
        });
      return svg("svg", { x: x + 1, y, width: POINT - 2, height: POINT - 2 }, disc(letter === "w" ? "white" : "black"));
    };
    return [
      svg("path", { d: `M${x} ${HEIGHT}h${POINT}L${x + POINT / 2} 4z`, fill: index % 2 ? "#a23d25" : "#f8eccd" }),
      [...checkers.replace(".", "")].map(piece),
      svg(
        "text",
        { x: x + POINT / 2, y: HEIGHT + 12, "text-anchor": "middle", "font-size": 11, fill: "#2e2015" },
        6 - index,
      ),
    ];
  };
  return svg(
    "svg",
    { width: 6 * POINT, height: HEIGHT + 16 },
    svg("rect", { width: "100%", height: "100%", fill: "#d2a66b" }),
    written.split(" ").map(point),
  );
}

/** @param {string} written @param {...number} dice @returns {(t: Translate) => Child} */
const picture =
  (written, ...dice) =>
  (t) => [home(written), dice.map((value) => drawDie(t, "white", value))];

/** @type {Section[]} */
export const sections = [
  {
    title: ["The aim", "Amaç"],
    text: [
      "Bring your 15 checkers round the board to your home, points 6 to 1, and bear them off first. The other side runs the opposite way. The dice are rolled for you.",
      "15 pulunu tahtayı dolaşarak evine, yani 6’dan 1’e kadar olan hanelere getir ve rakibinden önce topla. Rakibin ters yönde ilerler. Zarlar senin yerine atılır.",
    ],
  },
  {
    title: ["Moving", "Oynamak"],
    text: [
      "Each die moves one checker that many points, and a double gives four moves. Play as many as you can, and if only one die can be played, the larger. A point with two or more of the other side’s checkers is closed. With no move, your turn passes.",
      "Her zar bir pulu o kadar hane ilerletir; çift gelirse dört hamle yaparsın. Oynayabildiğin her zarı oynamalısın; yalnız biri oynanabiliyorsa büyüğünü. Rakibin en az iki pulu olan hane kapıdır, oraya konamazsın. Hamlen yoksa gele atmış olursun, sıra geçer.",
    ],
    picture: picture("ww . * bb . .", 2, 3),
    caption: ["White can play the 2, but the 3 is closed.", "Beyaz 2’yi oynayabilir; 3 kapıya geliyor."],
  },
  {
    title: ["Hitting", "Kırmak"],
    text: [
      "Landing on a lone checker sends it to the bar. Its owner must enter it at the start of their way before moving anything else.",
      "Tek duran pulun üstüne gelirsen onu kırarsın. Sahibi, kırık pulunu yolun başından girmeden başka pul oynayamaz.",
    ],
    picture: picture("ww . . . b* .", 4),
    caption: ["A 4 hits the black checker.", "4 ile siyah pul kırılır."],
  },
  {
    title: ["Bearing off", "Toplamak"],
    text: [
      "Once all your checkers are home, a die takes one off the point with its number, or moves one as usual. A die that is too large takes off the farthest.",
      "Bütün pulların evdeyse, zarın gösterdiği haneden bir pul toplayabilir ya da ev içinde oynayabilirsin. Zar büyük gelirse en gerideki pul toplanır.",
    ],
    picture: picture(". . w ww www w", 6, 2),
    caption: ["The 6 takes the checker off point 4.", "6 ile 4. hanedeki pul toplanır."],
  },
  {
    title: ["Scoring", "Sayılar"],
    text: [
      "A win scores 1. If the loser has borne off nothing it is a mars, and scores 2. In a match, the winner of a game starts the next. There is no doubling cube.",
      "Oyunu kazanan 1 sayı alır. Rakip hiç pul toplayamadıysa mars olur ve 2 sayı alınır. Maçta yeni oyuna, öncekini kazanan başlar. Katlama zarı yoktur.",
    ],
  },
];
