// What each tile shows under an indicator, and how it is drawn.

import { h } from "/web/kit.js";

/** @import { Falsy, Translate } from "/web/kit.js" */

/** @typedef {{colour: number, number: number}} Face */
/** @typedef {Face & {token: string, joker: boolean, falseJoker: boolean}} Tile */

export const COLOURS = [0, 1, 2, 3];
export const HIGHEST = 13;
const NUMBERED = 104;

/** @param {number} index */
const printed = (index) => ({ colour: Math.floor((index % 52) / HIGHEST), number: (index % HIGHEST) + 1 });

/** @param {Face} one @param {Face} other */
export const alike = (one, other) => one.colour === other.colour && one.number === other.number;

/**
 * Every tile by its token.
 * @param {string} indicator @returns {Record<string, Tile>}
 */
export function tilesUnder(indicator) {
  const turned = printed(Number(indicator.slice(1)));
  const wild = { colour: turned.colour, number: (turned.number % HIGHEST) + 1 };
  const tiles = Array.from({ length: NUMBERED + 2 }, (_, index) => {
    const falseJoker = index >= NUMBERED;
    const face = falseJoker ? wild : printed(index);
    return { token: `t${index}`, ...face, falseJoker, joker: !falseJoker && alike(face, wild) };
  });
  return Object.fromEntries(tiles.map((tile) => [tile.token, tile]));
}

/** @param {Tile[]} tiles */
export const tokensOf = (tiles) => tiles.map(({ token }) => token);

/** @param {Tile} tile @param {Translate} t */
export function tileName({ colour, number, joker, falseJoker }, t) {
  const face = `${t(`colour.${colour}`)} ${number}`;
  return joker || falseJoker ? t(joker ? "tile.joker" : "tile.false", { face }) : face;
}

/** @param {Tile[]} tiles @param {Translate} t */
export const tileNames = (tiles, t) => tiles.map((tile) => tileName(tile, t)).join(", ");

/**
 * The shape under the number repeats the colour.
 * @param {Tile} tile @param {Translate} t @param {...string | Falsy} classes
 */
export function drawTile(tile, t, ...classes) {
  const { token, colour, number, joker, falseJoker } = tile;
  return h(
    "span",
    {
      class: ["tile", `colour-${colour}`, joker && "joker", falseJoker && "false-joker", ...classes],
      role: "img",
      "aria-label": tileName(tile, t),
      "data-tile": token,
    },
    h("b", { class: number > 9 && "two-digits" }, number),
    h("i"),
  );
}
