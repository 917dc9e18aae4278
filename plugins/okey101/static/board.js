// 101: taking a discard, laying melds, and adding to those on the table.

import { confirm, h, must, toast } from "/web/kit.js";
import { HIGHEST, tileName, tileNames, tokensOf } from "./faces.js";
import { LaidMelds } from "./laid_melds.js";
import { ENDS, endNamed, fits, isPenalised, read, replacesJoker } from "./melds.js";
import { Staging } from "./staging.js";
import { TileBoard } from "./tile_board.js";
import { control } from "./tile_controls.js";

/** @import { Api, BoardState, Mount, Table } from "/web/kit.js" */
/** @import { Tile } from "./faces.js" */
/** @import { End, LaidMeld, Meld } from "./melds.js" */
/** @import { RackRules } from "./rack.js" */

/** @typedef {Api.TilesDraw | Api.TilesDiscard | Api.Okey101Lay | Api.Okey101TakeDiscard | Api.Okey101Swap} Action */
/** @typedef {{id: number, at: End, tile: Tile}} Addition */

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
  #meldCount = 0;
  #scoresHidden = false;
  /** @type {typeof import("./scores.js") | undefined} */
  #scores;
  #staging = new Staging(this.t, () => this.render());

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
    if (state.view.melds.length !== this.#meldCount && state.myTurn) this.#staging.forgetChoices();
    this.#meldCount = state.view.melds.length;
    super.update(state);
    if (state.view.scores && !this.#scores) this.#loadScores();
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
    const drawScores = view.scores && !this.#scoresHidden && this.#scores?.drawScores;
    const toggleScores = () => {
      this.#scoresHidden = !this.#scoresHidden;
      this.render();
    };
    this.#staging.update(rack.clusters, state);
    const { heldBack, minimum } = this.#staging;
    this.laid.draw(this.#melds, {
      nameAt,
      chosen: rack.chosen,
      mayAdd: this.#mayAdd,
      swaps: this.#swapsFor(rack.chosen),
      pending: this.#waiting.map(({ tile }) => tile),
    });
    this.show({
      hint: state.myTurn && t(`hint.${this.#step}`, minimum),
      tags: (position) => this.#tags(position),
      middle: drawScores ? drawScores(state, this.tiles, nameAt, t) : this.laid.element,
      controls: [
        state.playing && this.#staging.controls(this.holdsExtra, (melds) => this.#send(melds, this.#waiting)),
        this.#lifted &&
          control(t, "put.back", true, () => {
            this.#forget();
            this.refresh();
          }),
        view.scores &&
          h(
            "button",
            { type: "button", class: "button small", "data-key": "scores", onclick: toggleScores },
            t(drawScores ? "show.melds" : "show.scores"),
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

  /** The first turn does without this module. */
  async #loadScores() {
    this.#scores = await import("./scores.js");
    if (!this.table.signal.aborted) this.render();
  }

  #forget() {
    this.#lifted = null;
    this.#waiting = [];
  }

  /** @param {Tile} tile */
  #costs(tile) {
    return this.state.playing && must(this.view.rack).length > 1 && isPenalised(tile, this.#melds);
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
