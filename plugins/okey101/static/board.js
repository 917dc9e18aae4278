// 101: the melds between the rack's gaps are staged, and go down together.

import { confirm, h, person, toast } from "/web/kit.js";
import { HIGHEST, drawTile, tileName, tileNames, tokensOf } from "./faces.js";
import { TileBoard } from "./tile_board.js";
import { ENDS, fits, isPenalised, read } from "./melds.js";

// The view does not carry a server's own minimums, so these guide the player and forbid nothing.
const USUAL_OPENING = { points: 101, pairs: 5 };
const POSITIONS = [1, 2, 3, 4];

const isPair = ({ kind }) => kind === "pair";
const keyOf = ({ tiles }) => tokensOf(tiles).sort().join();
const pointsOf = (melds) => melds.reduce((sum, { points }) => sum + points, 0);

class Board101 extends TileBoard {
  /** The discard that was picked up. The server hears of it only with the action that lays it. */
  #lifted = null;
  /** Additions that wait for that action, as `{id, at, tile}`. */
  #waiting = [];
  /** The player's own choices of what to lay, by `keyOf`. */
  #wanted = new Map();

  update(state) {
    if (!state.myTurn || state.view.phase !== "draw") this.#forget();
    if (state.view.melds.length !== this.view?.melds.length && state.myTurn) this.#wanted.clear();
    super.update(state);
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

  async discard(tile) {
    const warning = this.t(tile.joker ? "penalty.joker" : "penalty.fits");
    if (this.#costs(tile) && !(await confirm(warning, this.t("penalty.accept")))) return;
    this.table.act({ type: "discard", tile: tile.token });
  }

  /** Over a meld and not one of its ends, the tile goes wherever it fits. */
  dropOn({ meld: id, at }, tile) {
    const meld = this.#melds[id];
    const end = at ?? ENDS.findLast((each) => fits(tile, meld, each));
    if (end && this.holdsExtra) this.#add(meld, end, tile);
  }

  render() {
    const { t, view, state } = this;
    const candidates = state.playing ? this.#candidates() : [];
    const staged = candidates.filter(({ staged }) => staged);
    const opened = this.#opened !== "none";
    const worthwhile = opened ? staged.length > 0 : this.#progress(staged).enough;
    this.show({
      hint: t(this.#lifted ? "hint.taken" : this.mayDraw ? "hint.draw" : opened ? "hint.lay" : "hint.open"),
      tags: (position) => this.#tags(position),
      middle: h("div", { class: "middle" }, view.scores && this.#scores(), this.#table()),
      staging: state.playing && [
        this.#staging(candidates, staged),
        this.tool(opened ? "lay" : "open", this.holdsExtra && staged.length > 0, () => this.#send(staged, this.#waiting), this.holdsExtra && worthwhile && "primary"),
      ],
      tools: this.#lifted && this.tool("put.back", true, () => (this.#forget(), this.refresh())),
      lifted: this.#lifted,
      marks: (tile) => (tile === this.#lifted ? "borrowed" : !tile.joker && this.#costs(tile) && "fitting"),
      note: (tile) => this.#costs(tile) && t("penalty.note"),
    });
  }

  get #opened() {
    return this.view.opened[this.state.position - 1];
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

  #costs(tile) {
    return this.state.playing && this.view.rack.length > 1 && isPenalised(tile, this.#melds);
  }

  /** The rack's melds that this player may lay. An opening is all pairs or none, so the nearer kind is staged. */
  #candidates() {
    const melds = this.rack.groups.map(read).filter(Boolean);
    const [pairs, sets] = [melds.filter(isPair), melds.filter((meld) => !isPair(meld))];
    const allowed = { none: melds, pairs, sets: this.view.opened.includes("pairs") ? melds : sets }[this.#opened];
    const nearer = pairs.length / USUAL_OPENING.pairs > pointsOf(sets) / USUAL_OPENING.points ? pairs : sets;
    return allowed.map((meld) => ({ ...meld, staged: this.#wanted.get(keyOf(meld)) ?? (this.#opened !== "none" || nearer.includes(meld)) }));
  }

  #progress(staged) {
    const measure = staged.length && staged.every(isPair) ? "pairs" : "points";
    const [count, least] = [measure === "pairs" ? staged.length : pointsOf(staged), USUAL_OPENING[measure]];
    return { measure, count, least, enough: count >= least };
  }

  #add({ id }, at, tile) {
    if (this.#opened === "none") return toast(this.t("refusal.not_opened"));
    const additions = [...this.#waiting, { id, at, tile }];
    if (!this.#lifted || tile === this.#lifted) return this.#send([], additions);
    this.#waiting = additions;
    this.refresh();
  }

  #send(melds, additions) {
    return this.table.act({
      type: this.#lifted ? "take_discard" : "meld",
      open: melds.map(({ tiles }) => tokensOf(tiles)),
      add: additions.map(({ id, at, tile }) => ({ meld_id: id, tiles: [tile.token], at })),
    });
  }

  #staging(candidates, staged) {
    const { t } = this;
    const { measure, enough, ...values } = this.#progress(staged);
    const opening = this.#opened === "none";
    const chip = (meld) => h("button", {
      type: "button",
      class: "staged",
      "data-key": keyOf(meld),
      "aria-pressed": meld.staged,
      "aria-label": t("staged.meld", { tiles: tileNames(meld.tiles, t) }),
      onclick: () => (this.#wanted.set(keyOf(meld), !meld.staged), this.render()),
    }, meld.tiles.map((tile) => drawTile(tile, t)), h("b", {}, meld.points || ""));
    return [
      h("div", { class: "chips" }, candidates.length ? candidates.map(chip) : h("small", {}, t("staged.none"))),
      (opening || staged.length > 0) && h("strong", { class: ["total", opening && enough && "enough"], style: { "--done": opening ? Math.min(1, values.count / values.least) : 0 } }, t(`staged.${measure}${opening ? ".of" : ""}`, values)),
    ];
  }

  #tags(position) {
    const [opened, points] = [this.view.opened[position - 1], this.view.penalties[position - 1]];
    return [opened !== "none" && h("span", { class: "tag" }, this.t(`opened.${opened}`)), points > 0 && h("span", { class: "tag penalty" }, this.t("penalty", { points }))];
  }

  #nameAt(position) {
    return this.state.players[position] ?? { name: this.t("someone") };
  }

  #table() {
    const { t, rack: { chosen } } = this;
    const melds = this.#melds;
    const adding = chosen && this.holdsExtra && this.#opened !== "none";
    const end = (meld, at) => adding && fits(chosen, meld, at) && h("button", {
      type: "button",
      class: "add",
      "data-key": `add ${meld.id} ${at}`,
      "data-drop": "meld",
      "data-meld": meld.id,
      "data-at": at,
      "aria-label": t(`add.${at}`, { tile: tileName(chosen, t), meld: tileNames(meld.tiles, t) }),
      onclick: () => this.#add(meld, at, chosen),
    }, "+");
    const drawMeld = (meld) => h("div", { class: "meld", role: "group", "data-drop": "meld", "data-meld": meld.id },
      end(meld, "start"), meld.tiles.map((tile) => drawTile(tile, t, this.#waiting.some((each) => each.tile === tile) && "borrowed")), end(meld, "end"));
    const owned = (position) => melds.filter(({ owner }) => owner === position);
    return h("div", { class: "melds", role: "group", "aria-label": t("melds") },
      melds.length === 0 && h("p", {}, t("melds.none")),
      POSITIONS.filter((position) => owned(position).length).map((position) =>
        h("div", { class: "owned" }, h("bdi", {}, this.#nameAt(position).name), h("div", {}, owned(position).map(drawMeld)))));
  }

  #scores() {
    const { t, view: { scores, penalties, opened } } = this;
    const row = (position) => {
      const [score, penalty] = [scores[position - 1], penalties[position - 1]];
      return h("tr", { class: score === Math.min(...scores) && "best" },
        h("th", { scope: "row" }, person(this.#nameAt(position)), h("small", {}, t(`opened.${opened[position - 1]}`))),
        h("td", {}, score - penalty), h("td", {}, penalty || "–"), h("td", {}, score));
    };
    return h("div", { class: "card scores" }, h("table", {},
      h("caption", {}, t("scores")),
      h("thead", {}, h("tr", {}, ["player", "hand", "penalties", "total"].map((key) => h("th", { scope: "col" }, t(`scores.${key}`))))),
      h("tbody", {}, POSITIONS.toSorted((a, b) => scores[a - 1] - scores[b - 1]).map(row))));
  }
}

export function mount(root, table) {
  const board = new Board101(root, table, { width: 15, top: HIGHEST, worth: (number) => number + 0.01, isSet: read });
  return (state) => board.update(state);
}
