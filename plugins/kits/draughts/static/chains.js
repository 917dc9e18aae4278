// Captures, jump by jump. A view lists one route for each move, and a player may want another.

export const sideOf = (piece) => (piece.toLowerCase() === "w" ? "white" : "black");
export const isKing = (piece) => piece === piece.toUpperCase();

function* ray(square, [right, up]) {
  let [file, rank] = ["abcdefgh".indexOf(square[0]), Number(square[1])];
  while ((file += right) >= 0 && file < 8 && (rank += up) >= 1 && rank <= 8) yield "abcdefgh"[file] + rank;
}

// Routes that meet have the same key and are searched once. A king's would otherwise multiply.
const keyOf = ({ start, at, direction, taken }) => [start, at, direction, [...taken].sort()].join();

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

  /** The complete captures that begin with this path, by last square. Routes that take the same pieces count once. */
  endings(path) {
    const [found, seen] = [new Map(), new Set()];
    const search = (chain, route) => {
      const complete = chain.taken.length === this.length;
      const key = keyOf(complete ? { ...chain, direction: null } : chain);
      if (seen.has(key)) return;
      seen.add(key);
      if (!complete) this.#jumps(chain).forEach((longer) => search(longer, [...route, longer.at]));
      else found.set(chain.at, [...(found.get(chain.at) ?? []), route]);
    };
    search(this.#walk(path), path);
    return found;
  }

  /** The squares of the pieces that a path has jumped. */
  taken(path) {
    return this.#walk(path).taken;
  }

  #walk([start, ...stops]) {
    return stops.reduce((chain, stop) => this.#jumps(chain).find(({ at }) => at === stop), { start, at: start, direction: [0, 0], taken: [] });
  }

  #finishes(chain) {
    if (chain.taken.length === this.length) return true;
    const key = keyOf(chain);
    if (!this.#known.has(key)) this.#known.set(key, this.#jumps(chain).some((longer) => this.#finishes(longer)));
    return this.#known.get(key);
  }

  #jumps({ start, at, direction: [cameRight, cameUp], taken }) {
    const { lines, menCaptureBackward, takenPiecesBlock } = this.variant;
    const piece = this.pieces.get(start);
    const backward = sideOf(piece) === "white" ? -1 : 1;
    const filled = (square) => square !== start && this.pieces.has(square) && (takenPiecesBlock || !taken.includes(square));
    return lines.flatMap((direction) => {
      if (direction[0] === -cameRight && direction[1] === -cameUp) return [];
      if (direction[1] === backward && !isKing(piece) && !menCaptureBackward) return [];
      const line = [...ray(at, direction)].slice(0, isKing(piece) ? 7 : 2);
      const jumped = line.find(filled);
      if (!jumped || taken.includes(jumped) || sideOf(this.pieces.get(jumped)) === sideOf(piece)) return [];
      const behind = line.slice(line.indexOf(jumped) + 1);
      const stops = behind.some(filled) ? behind.slice(0, behind.findIndex(filled)) : behind;
      return stops.map((stop) => ({ start, at: stop, direction, taken: [...taken, jumped] }));
    });
  }
}
