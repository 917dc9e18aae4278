// A game's first module, and its ways to play, events and rules. docs/boards.md has an example.

import type * as Api from "./api.js";
import type { AnyView, BoardModule, BoardState, LobbyPage } from "./board.js";
import type { Child, Fields, Translate, Word, Words } from "./elements.js";

export type Speed = Api.Summary["speed"];

/** The fields that open a table. */
export type Terms<Pace = Speed> = Omit<Api.NewTable, "connection_id" | "speed"> & { speed: Pace };

/** What a table's summary and a finished game's record both say of its terms. */
export type TableRecord<Pace = string> = Omit<Terms<Pace>, "players"> & Pick<Api.Summary, "player_count" | "sides">;

export type Way = Partial<Pick<Terms, "options" | "players" | "speed" | "minutes" | "increment">>;

/** The opening dialog's named choices. The first is the default. */
export type Ways = Record<string, Way>;

/** Text for an event. `undefined` falls back to the word `event.KEY`, and null leaves the event out. */
export type Describe<Values = Fields, View = AnyView> = (
  event: { key: string; position: number | null; values: Values },
  context: { t: Translate; nameAt(position: number): string; state: BoardState<View> },
) => string | null | undefined;

/** A section of the rules page. */
export interface Section {
  title: Word;
  text: Word;
  /** It is drawn on felt with the game's styles, outside `.board`, in about 260 px on the smallest phone. */
  picture?(t: Translate): Child;
  /** Screen readers get it in place of the picture. */
  caption?: Word;
}

export interface GameParts {
  /**
   * Its words are `way.NAME` and `option.NAME`, each with an optional `.about`; `option.NAME.VALUE` for one value of
   * an enum; `invalid.options.NAME` in place of the message of `check_options`; and `term.NAME`, with `{value}`, for
   * an option among a table's terms. Without them, the form comes from the options' JSON Schema.
   */
  terms: { words?: Words; ways?: Ways };
  /**
   * The log puts the player's name before an event that has a `position`, so `event.KEY` leaves it out. `numbered` is
   * the key of the events whose `notation` is laid out as a move list, and `notation` puts one in the reader's
   * language.
   */
  events: { words?: Words; describe?: Describe; numbered?: string; notation?(written: string, t: Translate): string };
  /** Without it, the game's `about` is shown. */
  rules: { words?: Words; sections?: Section[] };
}

export type GameModule = { [Name in keyof GameParts]?: () => Promise<GameParts[Name]> } & {
  words?: Words;
  moreWords?(): Promise<{ words: Words }>;
  board?(): Promise<BoardModule>;
  lobby?(): Promise<{ mount(root: HTMLElement, page: LobbyPage): unknown }>;
};
