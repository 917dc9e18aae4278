// Captures, jump by jump. A view lists one route for each move, and a player may want another.

export const sideOf = (piece) => (piece.toLowerCase() === "w" ? "white" : "black");
export const isKing = (piece) => piece === piece.toUpperCase();

function* ray(square, [right, up]) {
  let [file, rank] = ["abcdefgh".indexOf(square[0]), Number(square[1])];
  while ((file += right) >= 0 && file < 8 && (rank += up) >= 1 && rank <= 8) yield "abcdefgh"[file] + rank;
}

/** The captures of exactly `length` pieces, on a board that maps squares to letters. */
export class Chains {
  #known = new Map();

  constructor(variant, pieces, length) {
    Object.assign(this, { variant, pieces, length });
  }

  /** Where the piece may stop next and still take the full number. */
  next(path) {
    return this.#jumps(this.#walk(path)).filter((chain) => this.#finishes(chain)).map(({ at }) => at);
  }

  /** The squares of the pieces that a path has jumped. */
  taken(path) {
    return this.#walk(path).taken;
  }

  #walk([start, ...stops]) {
    return stops.reduce((chain, stop) => this.#jumps(chain).find(({ at }) => at === stop), { start, at: start, way: [0, 0], taken: [] });
  }

  #finishes(chain) {
    if (chain.taken.length === this.length) return true;
    // Routes that meet are searched once, or a king's would multiply.
    const key = [chain.start, chain.at, chain.way, [...chain.taken].sort()].join();
    if (!this.#known.has(key)) this.#known.set(key, this.#jumps(chain).some((longer) => this.#finishes(longer)));
    return this.#known.get(key);
  }

  #jumps({ start, at, way: [cameRight, cameUp], taken }) {
    const { lines, menCaptureBackward, takenPiecesBlock } = this.variant;
    const piece = this.pieces.get(start);
    const backward = sideOf(piece) === "white" ? -1 : 1;
    const filled = (square) => square !== start && this.pieces.has(square) && (takenPiecesBlock || !taken.includes(square));
    return lines.flatMap((way) => {
      if (way[0] === -cameRight && way[1] === -cameUp) return [];
      if (way[1] === backward && !isKing(piece) && !menCaptureBackward) return [];
      const line = [...ray(at, way)].slice(0, isKing(piece) ? 7 : 2);
      const victim = line.find(filled);
      if (!victim || taken.includes(victim) || sideOf(this.pieces.get(victim)) === sideOf(piece)) return [];
      const behind = line.slice(line.indexOf(victim) + 1);
      const stops = behind.some(filled) ? behind.slice(0, behind.findIndex(filled)) : behind;
      return stops.map((stop) => ({ start, at: stop, way, taken: [...taken, victim] }));
    });
  }
}
