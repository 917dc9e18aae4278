// A game's board, and a lobby of its own. docs/boards.md has an example.

import type * as Api from "./api.js";
import type { Child, Falsy, Fields, Reading, Store, Translate } from "./elements.js";
import type { PageAt } from "./page.js";

export interface Player {
  /** Null for a bot, and absent in a lobby of the game's own. */
  id?: string | null;
  name: string;
  bot?: boolean;
  level?: string | null;
  connected?: boolean;
  timeouts?: number;
  automatic?: boolean;
  out?: boolean;
  /** Put out of the room, as by a ban. */
  removed?: boolean;
}

/** By position. */
export type Players = Record<number | string, Player>;

/** The fields that the page reads in the view of any game. */
export type AnyView = Fields & {
  turn?: number | number[] | null;
  deadline_at?: string | null;
  turn_started_at?: string | null;
  match?: Api.MatchesMatchView;
};

export type AnyAction = Fields & { type: string };

export interface BoardState<View = AnyView> {
  /** In a replay it is a spectator's, and can jump either way. A change of players can repeat a view. */
  view: View;
  /** The side to show nearest. Null for a spectator. */
  position: number | null;
  players: Players;
  /** The positions on turn. */
  turn: number[];
  /** The viewer has a seat in a running hand, and is not out. When false, the board is read-only. */
  playing: boolean;
  myTurn: boolean;
  /** In a match, that of the hand once it has ended. */
  result: Api.Result | null;
  /** The partners, such as `[[1, 3], [2, 4]]`. */
  sides: number[][];
  /** Those of the change that made this view. A repeated view has the same array. */
  events: Api.Event[];
  /** In a replay, the time of this view. */
  at: number | null;
  /** In a replay, an action of the player on turn to point out. */
  suggestion?: AnyAction | null;
}

export interface Table<Action = AnyAction, Stored = Fields> {
  kind: string;
  t: Translate;
  /**
   * Resolves to true once the new state is drawn, or to false once the refusal is shown. While one action is on its
   * way, another resolves to false unsent.
   */
  act(action: Action): Promise<boolean>;
  /** The legal actions. Empty off turn. */
  actions(): Promise<Action[]>;
  /** The game's events up to the state shown. Empty where there is no log. */
  pastEvents(): Promise<Api.Event[]>;
  /**
   * That player's name plate, with turn marker and clock, which keeps itself up to date. It is always the same
   * element. `details` replace its extra content.
   */
  plate(position: number, ...details: Child[]): HTMLElement;
  /** A few words beside "Your turn". Each new state clears it. */
  hint(text: string | Falsy): void;
  /** Adds a button beside the board. `icon` is the `d` of an SVG path, stroked in a 24 by 24 box. */
  tool(label: string, icon: string, onclick: () => unknown): void;
  /** Called before the next `draw`. The listener drops any partly entered move, and returns true if there was one. */
  onTurnEnd(listener: () => unknown): void;
  /** A player's survives reloads, and is emptied for the next game or hand. */
  store: Store<Stored>;
  /** Aborts when the board goes. Pass it to listeners on `window` or `document`. */
  signal: AbortSignal;
}

/**
 * A board's `mount`, which is called for each game, hand and language. It returns `draw`, which is called on every
 * change.
 */
export type Mount<View = AnyView, Action = AnyAction, Stored = Fields> = (
  root: HTMLElement,
  table: Table<Action, Stored>,
) => (state: BoardState<View>) => unknown;

export interface BoardModule<View = AnyView, Action = AnyAction> {
  mount: Mount<View, Action>;
  /** Who is on turn. By default `view.turn`. */
  turn?(view: View): number | number[] | null;
  /**
   * Null is no clock. By default those on turn run to `view.deadline_at`. A bank is `{until:
   * Date.parse(view.turn_started_at) + bank}` for the side to move, and `{left: bank}` for the other.
   */
  clock?(view: View, position: number): Reading | null;
}

export interface StageOptions<Action = AnyAction> {
  /** With none, the board is read-only. */
  act?(action: Action): boolean | Promise<boolean>;
  actions?(): Promise<Action[]>;
  store?: Store;
  signal?: AbortSignal;
}

/** What a stage is told to draw. */
export interface StageUpdate
  extends Partial<Pick<BoardState, "position" | "result" | "sides" | "events" | "at" | "suggestion">> {
  view: AnyView;
  players: Players;
  paused?: boolean;
  /** In a replay, the index of the frame. */
  step?: number;
}

/** What the `mount(root, page)` of a game's own lobby gets: the page of a plugin's screen, and these. */
export interface LobbyPage<Stored = Fields> extends Omit<PageAt<"screen", object, Stored>, "path"> {
  kind: string;
  /** A name to suggest for the player. */
  name: string;
  /** What follows `/#/lobby/KIND/`. */
  path: string;
  /**
   * `showGame` for this game, in the height that is left. For the layout of a table, give `root` the class `at-table`,
   * and put the controls in a `table-bar`, as a `table-heading` and a `row` of buttons.
   */
  showStage<Action extends AnyAction>(
    parent: HTMLElement,
    options?: StageOptions<Action>,
  ): Promise<(update: StageUpdate) => unknown>;
}
