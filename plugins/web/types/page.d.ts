// Screens and panels. docs/page-plugins.md has the long form.

import type * as Api from "./api.js";
import type { AnyAction, BoardState, Players, StageOptions, StageUpdate } from "./board.js";
import type { Child, Falsy, Fields, Store, Translate, Words } from "./elements.js";
import type { TableRecord, Terms } from "./game.js";
import type { CallApi, Dispatches, Method, Ops, Ready } from "./server.js";

/** The data of each dispatch, and of each event of the page's own. */
export interface Events extends Dispatches {
  online: null;
  offline: null;
  account: null;
  user: { emailChanged: boolean };
  settings: null;
  names: null;
  rooms: null;
  table: Api.TableView | null;
  terms: Terms;
}

export interface Person {
  id: string;
  name: string;
  /** The message on which the name was tapped. */
  messageId?: string;
}

export interface Seat {
  channel_id: string;
  slot: string;
}

export interface PageRoom {
  channelId: string;
  name: string;
  guild: { id: string; name: string };
  /** The site's own, such as a hall. */
  isPublic: boolean;
  /** One game's own. */
  isTemporary: boolean;
  /** Empty unless the user is in the room. */
  voices: Api.VoiceState[];
}

export type Ending = Pick<BoardState, "position" | "players"> & { result: Api.Result };

export interface PageGame {
  kind: string;
  title: string;
  positions: number[];
  rankable: boolean;
  emblem(): HTMLElement;
  verdict(ending: Ending): string;
  usualTerms(): Promise<Terms>;
  termsForm(): Promise<{ element: HTMLElement; terms(ranked?: boolean): Terms }>;
  describeTerms(terms: Omit<Terms, "game">): Promise<string>;
  /** Resolves to a function that words an event as the log does, for the reader of that state. */
  narrator(): Promise<(event: Api.Event, state: StageUpdate) => string>;
}

/** A player in a summary or in a record. */
export type ListedPlayer = Pick<Api.PlayerObject, "position" | "user_id"> &
  Partial<Api.PlayerObject> & { user?: Api.PartialUser | null };

export type Frame = Pick<Api.LogFrame, "position" | "events">;

export interface GameScreen<Action = AnyAction> extends StageOptions<Action> {
  /** With it the board fills the screen, under a bar. */
  back?: { href: string; label: string };
  facts?: Child[];
  controls?: Child;
  footer?: Child;
  record?: TableRecord;
  frames?: Frame[];
  goTo?(step: number): void;
}

/** `Config` is what the plugin's `page_config` returns, and `Stored` what it keeps in `store`. */
export interface Page<Config = object, Stored = Fields> {
  t: Translate;
  config: Config;
  /** Resolves to the module once its words and the plugin's styles apply. */
  load<Module extends object>(importing: Promise<Module>): Promise<Module>;
  store: Store<Stored>;
  /** Aborts when the screen or panel goes. */
  signal: AbortSignal;
  /** Gives the element room beside the screen while it is not `hidden`, until `signal` aborts. */
  dock(element: HTMLElement): Promise<void>;

  /** Calls a route under `/v1` with the user's token. */
  api: CallApi;
  fetch(method: Method, path: string, body?: object, etag?: string | null): Promise<Response>;
  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => unknown): void;
  /** While not `online` it sends nothing, and returns false. */
  send<Op extends keyof Ops>(op: Op, data: Ops[Op]): boolean;
  readonly online: boolean;
  readonly ready: Ready | null;
  readonly plugins: string[];
  readonly ranked: boolean;

  readonly user: Api.OwnUser | null;
  readonly settings: Fields | null;
  readonly seat: Seat | null;
  updateUser(changes: Api.UserChange): Promise<void>;
  updateSettings(changes: Fields): Promise<void>;
  /** Resolves once someone is signed in, and makes a guest if nobody is. */
  ensureAccount(name?: string): Promise<void>;
  suggestedName(): string;
  signInFirst(): HTMLElement;
  /** The latest name of a user, even from an older copy of them. */
  nameOf(user: Api.PartialUser | null | undefined): string;
  showPerson(person: Person, channelId?: string | null): void;

  go(hash: string, options?: { replace?: boolean }): void;
  readonly rooms: PageRoom[];
  setVoiceFlags(flags: { self_mute: boolean; self_deaf: boolean }): void;
  /** With a `position` the user sits there first. Resolves to false if they decline to leave a running game. */
  goToTable(channelId: string, slot?: string | null, position?: number | null): Promise<boolean>;
  /** Call it from the tap that begins a wait, since a browser allows sound only then. */
  allowChime(): Promise<void>;
  readonly games: PageGame[];
  game(kind: string): PageGame;
  players(list: ListedPlayer[]): Players;
  /** The panels of all plugins at a place of your own, which gives them `context`. */
  panels<Place extends keyof Places>(place: Place, context: Places[Place]): HTMLElement[];
  showGame<Action extends AnyAction>(
    root: HTMLElement,
    kind: string,
    screen: GameScreen<Action>,
  ): Promise<(update: StageUpdate) => unknown>;
}

interface InRoom {
  channelId: string;
  guildId: string;
}

interface AtTable extends InRoom {
  slot: string;
  readonly myTurn: boolean;
  /** Null once the slot is empty. */
  readonly table: Api.TableView | null;
}

/** What `page` also has at each place. */
export interface Places {
  screen: { screen: string; path: string[]; setPath(path: string): void; link(path: string): string };
  menu: object;
  notice: object;
  home: object;
  signin: object;
  account: object;
  opening: { readonly terms: Terms; readonly name: string | undefined; channelId: string | null; close(): void };
  room: InRoom & Partial<AtTable>;
  table: AtTable;
  waiting: AtTable;
  result: AtTable;
  plate: AtTable & { position: number };
  staff_account: { standing: Api.AdminAccountStanding };
  person: { person: Person; channelId: string | null; close(): void };
}

export type PageAt<Place extends keyof Places, Config = object, Stored = Fields> = Page<Config, Stored> & Places[Place];

type Loaded<Given> = Node | Falsy | { words?: Words; mount: (root: HTMLElement, page: Given) => unknown };

/** Gives a module, an element or nothing, or a promise of one. */
export type Loader<Given = Page> = (page: Given) => Loaded<Given> | Promise<Loaded<Given>>;

/** An entry module's `screens`. */
export type Screens<Config = object, Stored = Fields> = Record<string, Loader<PageAt<"screen", Config, Stored>>>;

/** An entry module's `panels`. */
export type Panels<Config = object, Stored = Fields> = {
  [Place in Exclude<keyof Places, "screen">]?: Loader<PageAt<Place, Config, Stored>>;
};
