// 101: the melds between the rack's gaps are staged, and are laid together.

import { confirm, dialog, h, must, redraw, toast } from "/web/kit.js";
import { drawTile, HIGHEST, tileName, tileNames, tokensOf } from "./faces.js";
import { LaidMelds } from "./laid_melds.js";
import { ENDS, endNamed, fits, isPenalised, read, replacesJoker } from "./melds.js";
import { drawScores } from "./scores.js";
import { TileBoard } from "./tile_board.js";

/** @import { Api, BoardState, Mount, Table } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { End, LaidMeld, Meld } from "./melds.js" */
/** @import { RackRules } from "./rack.js" */

/** @typedef {Api.TilesDraw | Api.TilesDiscard | Api.Okey101Lay | Api.Okey101TakeDiscard | Api.Okey101Swap} Action */
/** @typedef {{id: number, at: End, tile: Tile}} Addition */
/** @typedef {Meld & {staged: boolean}} Candidate */

// Only with folding does the view carry the minimums. An operator can change them, so these guide the player and forbid nothing.
const USUAL_OPENING = { points: 101, pairs: 5 };

/** @param {Meld} meld */
const isPair = ({ kind }) => kind === "pair";
/** @param {Meld} meld */
const keyOf = ({ tiles }) => tokensOf(tiles).sort().join();
/** @param {Meld[]} melds */
const pointsOf = (melds) => melds.reduce((sum, { points }) => sum + points, 0);

/** @extends {TileBoard<Api.Okey101View, Action>} */
class Board101 extends TileBoard {
  /**
   * The discard that was picked up. It is sent only with the action that lays it.
   * @type {Tile | null}
   */
  #lifted = null;
  /**
   * Additions that wait for that action.
   * @type {Addition[]}
   */
  #waiting = [];
  /**
   * The player's own choices of what to lay, by `keyOf`.
   * @type {Map<string, boolean>}
   */
  #wanted = new Map();
  #meldCount = 0;
  #scoresHidden = false;
  #choices = h("div", { class: "staged-melds" });

  /** @param {HTMLElement} root @param {Table<Action>} table @param {RackRules} rules */
  constructor(root, table, rules) {
    super(root, table, rules);
    this.laid = new LaidMelds(
      this.t,
      (meld, at) => this.rack.chosen && this.#add(meld, at, this.rack.chosen),
      table.signal,
    );
    table.onTurnEnd(() => {
      const unsent = this.#lifted !== null;
      this.#forget();
      return unsent;
    });
  }

  /** @param {BoardState<Api.Okey101View>} state */
  update(state) {
    if (state.view.phase !== "draw") this.#forget();
    if (state.view.melds.length !== this.#meldCount && state.myTurn) this.#wanted.clear();
    this.#meldCount = state.view.melds.length;
    super.update(state);
    // The view does not say whether the player opened in this turn, or may swap, but the legal actions do.
    /** @param {Tile} tile */
    const mayUse = (tile) => this.#fitsTable(tile) || this.#melds.some((meld) => replacesJoker(tile, meld));
    if (this.mayDiscard && this.#opened !== "none" && this.held.some(mayUse)) this.askActions();
  }

  get held() {
    const all = this.#lifted ? [...super.held, this.#lifted] : super.held;
    return all.filter((tile) => !this.#waiting.some((addition) => addition.tile === tile));
  }

  get holdsExtra() {
    return this.mayDiscard || Boolean(this.#lifted);
  }

  take() {
    this.#lifted = this.rack.chosen = this.offered;
    this.refresh();
  }

  /** @param {Tile} tile */
  async discard(tile) {
    const warning = this.t(tile.joker ? "penalty.joker" : "penalty.fits");
    if (this.#costs(tile) && !(await confirm(warning, this.t("discard.anyway")))) return;
    this.table.act({ type: "discard", tile: tile.token });
  }

  /** @param {DOMStringMap} map @param {Tile} tile */
  dropOn({ meld: id, at }, tile) {
    this.#add(this.#melds[Number(id)], endNamed(at), tile);
  }

  render() {
    const { t, view, state, rack } = this;
    /** @param {number} position */
    const nameAt = (position) => this.nameAt(position);
    const showScores = view.scores && !this.#scoresHidden;
    const toggleScores = () => {
      this.#scoresHidden = !this.#scoresHidden;
      this.render();
    };
    const candidates = state.playing ? this.#candidates() : [];
    const heldBack = candidates.filter(({ staged }) => !staged).flatMap(({ tiles }) => tiles);
    this.#drawChoices(candidates);
    this.laid.draw(this.#melds, {
      nameAt,
      chosen: rack.chosen,
      mayAdd: this.#mayAdd,
      swaps: this.#swapsFor(rack.chosen),
      pending: this.#waiting.map(({ tile }) => tile),
    });
    this.show({
      hint: state.myTurn && t(`hint.${this.#step}`, this.#minimum),
      tags: (position) => this.#tags(position),
      middle: showScores ? drawScores(state, this.tiles, nameAt, t) : this.laid.element,
      controls: [
        state.playing && this.#layControls(candidates),
        this.#lifted &&
          this.control("put.back", true, () => {
            this.#forget();
            this.refresh();
          }),
        view.scores &&
          h(
            "button",
            { type: "button", class: "button small", "data-key": "scores", onclick: toggleScores },
            t(showScores ? "show.melds" : "show.scores"),
          ),
      ],
      lifted: this.#lifted,
      marks: (tile) => [
        tile === this.#lifted && "pending",
        heldBack.includes(tile) && "held-back",
        this.#mayAdd && this.#fitsTable(tile) ? "addable" : !tile.joker && this.#costs(tile) && "costly",
        this.#swapsFor(tile).length > 0 && "swappable",
      ],
      note: (tile) => (this.#swapsFor(tile).length ? t("swap.note") : this.#costs(tile) && t("penalty.note")),
    });
    this.laid.fit();
  }

  /** What the player on turn can do next. */
  get #step() {
    if (this.mayDraw) return this.#lifted ? "taken" : "draw";
    if (this.#opened === "none") return this.view.opening_minimum ? "folded" : "open";
    if (this.held.some((tile) => this.#swapsFor(tile).length)) return "swap";
    return this.#mayAdd ? "add" : "lay";
  }

  get #minimum() {
    return this.view.opening_minimum?.[(this.state.position ?? 0) - 1] ?? USUAL_OPENING;
  }

  /** Whether the server lists an addition now. Undefined until it has answered. */
  get #additionListed() {
    return this.listed?.some((action) => "add" in action && action.add?.length);
  }

  /** @param {Tile | null} tile */
  #swapsFor(tile) {
    return (this.listed ?? []).filter((action) => action.type === "swap").filter((swap) => swap.tile === tile?.token);
  }

  get #mayAdd() {
    return (
      this.holdsExtra &&
      this.#opened !== "none" &&
      this.held.length > 1 &&
      Boolean(this.#lifted || this.#additionListed)
    );
  }

  /** @param {Tile} tile */
  #fitsTable(tile) {
    return this.#melds.some((meld) => ENDS.some((at) => fits(tile, meld, at)));
  }

  get #opened() {
    return this.view.opened[(this.state.position ?? 0) - 1];
  }

  /** The table's melds, with the additions that wait. */
  get #melds() {
    const melds = this.view.melds.map((meld) => ({ ...meld, tiles: this.tilesOf(meld.tiles) }));
    for (const { id, at, tile } of this.#waiting) melds[id].tiles[at === "start" ? "unshift" : "push"](tile);
    return melds;
  }

  #forget() {
    this.#lifted = null;
    this.#waiting = [];
  }

  /** @param {Tile} tile */
  #costs(tile) {
    return this.state.playing && must(this.view.rack).length > 1 && isPenalised(tile, this.#melds);
  }

  /** The rack's melds that this player may lay. An opening is all pairs or none, so the nearer kind is staged. */
  #candidates() {
    const melds = this.rack.clusters.flatMap((cluster) => read(cluster) ?? []);
    const [pairs, sets] = [melds.filter(isPair), melds.filter((meld) => !isPair(meld))];
    const allowed = { none: melds, pairs, sets: this.view.opened.includes("pairs") ? melds : sets }[this.#opened];
    const nearer = pairs.length / this.#minimum.pairs > pointsOf(sets) / this.#minimum.points ? pairs : sets;
    return allowed.map((meld) => ({
      ...meld,
      staged: this.#wanted.get(keyOf(meld)) ?? (this.#opened !== "none" || nearer.includes(meld)),
    }));
  }

  /** @param {Meld[]} staged */
  #progress(staged) {
    const measure = staged.length && staged.every(isPair) ? "pairs" : "points";
    const [count, least] = [measure === "pairs" ? staged.length : pointsOf(staged), this.#minimum[measure]];
    return { measure, count, least, enough: count >= least };
  }

  /**
   * Why the tile cannot be added at that end, if the page can tell.
   * @param {LaidMeld} meld @param {End | undefined} at @param {Tile} tile
   */
  #refuseAddition(meld, at, tile) {
    const { t } = this;
    if (!this.holdsExtra) return this.refusal;
    if (this.#opened === "none") return t("refusal.not_opened");
    if (meld.kind === "pair") return t("add.pair");
    if (!at) return t("add.unfit", { tile: tileName(tile, t), meld: tileNames(meld.tiles, t) });
    if (this.held.length === 1) return t("refusal.must_finish_with_discard");
    return this.#additionListed === false && t("add.opening_turn");
  }

  /**
   * With no end named, the tile goes wherever it fits, which may be a joker's place.
   * @param {LaidMeld} meld @param {End | undefined} end @param {Tile} tile
   */
  #add(meld, end, tile) {
    const swap = this.#swapsFor(tile).find(({ meld_id }) => meld_id === meld.id);
    if (swap) return this.table.act(swap);
    const at = end ?? ENDS.findLast((each) => fits(tile, meld, each));
    const refusal = this.#refuseAddition(meld, at, tile);
    if (refusal) return toast(refusal);
    const additions = [...this.#waiting, { id: meld.id, at: must(at), tile }];
    if (!this.#lifted || tile === this.#lifted) return this.#send([], additions);
    this.#waiting = additions;
    this.refresh();
  }

  /** @param {Meld[]} melds @param {Addition[]} additions */
  #send(melds, additions) {
    return this.table.act({
      type: this.#lifted ? "take_discard" : "meld",
      open: melds.map(({ tiles }) => tokensOf(tiles)),
      add: additions.map(({ id, at, tile }) => ({ meld_id: id, tiles: [tile.token], at })),
    });
  }

  /**
   * The total of the staged melds, which opens the list to choose from, and the button that lays them.
   * @param {Candidate[]} candidates
   */
  #layControls(candidates) {
    const { t } = this;
    const staged = candidates.filter((meld) => meld.staged);
    const { measure, enough, ...values } = this.#progress(staged);
    const opening = this.#opened === "none";
    const mayLay = this.holdsExtra && staged.length > 0;
    return [
      h(
        "button",
        {
          type: "button",
          class: ["total", opening && enough && "enough"],
          style: { "--done": opening ? Math.min(1, values.count / values.least) : 0 },
          title: t("staged"),
          "data-key": "total",
          "aria-haspopup": "dialog",
          onclick: () => dialog(t("staged"), this.#choices).classList.add("lasting"),
        },
        t(`staged.${measure}${opening ? ".of" : ""}`, values),
      ),
      this.control(
        opening ? "open" : "lay",
        mayLay,
        () => this.#send(staged, this.#waiting),
        mayLay && (enough || !opening) && "primary",
      ),
    ];
  }

  /** @param {Candidate[]} candidates */
  #drawChoices(candidates) {
    const { t } = this;
    /** @param {Candidate} meld */
    const toggle = (meld) =>
      h(
        "button",
        {
          type: "button",
          class: "staged",
          "data-key": keyOf(meld),
          "aria-pressed": meld.staged,
          "aria-label": t("staged.meld", { tiles: tileNames(meld.tiles, t) }),
          onclick: () => {
            this.#wanted.set(keyOf(meld), !meld.staged);
            this.render();
          },
        },
        meld.tiles.map((tile) => drawTile(tile, t)),
        h("b", {}, meld.points || ""),
      );
    redraw(
      this.#choices,
      h("p", { class: "muted" }, t(candidates.length ? "staged.how" : "staged.none")),
      candidates.map(toggle),
    );
  }

  /** @param {number} position */
  #tags(position) {
    const [opened, points] = [this.view.opened[position - 1], this.view.penalties[position - 1]];
    return [
      opened !== "none" && h("span", { class: "tag" }, this.t(`opened.${opened}`)),
      points > 0 && h("span", { class: "tag penalty" }, this.t("penalty", { points })),
    ];
  }
}

/** @type {Mount<Api.Okey101View, Action>} */
export function mount(root, table) {
  const board = new Board101(root, table, { width: 15, top: HIGHEST, worth: (number) => number + 0.01, isSet: read });
  return (state) => board.update(state);
}
