// Screens and panels. docs/page-plugins.md has an example.

import type * as Api from "./api.js";
import type { AnyAction, BoardState, Players, StageOptions, StageUpdate } from "./board.js";
import type { Child, Falsy, Fields, Store, Translate, Words } from "./elements.js";
import type { TableRecord, Terms } from "./game.js";
import type { CallApi, Dispatches, Method, Ops, Ready } from "./server.js";

/** The data of each dispatch, and of each event of the page's own. */
export interface Events extends Dispatches {
  /** The gateway has connected or resumed. Dispatches were lost only if a new `READY` comes. */
  online: null;
  offline: null;
  /** Someone signed in or out, in any tab. */
  account: null;
  /** This tab registered or changed the account, or its name was changed elsewhere. */
  user: { emailChanged: boolean };
  /** This tab changed the settings. */
  settings: null;
  /** Someone's name changed. Draw again whatever shows `nameOf`. */
  names: null;
  /** A room, or who is in it, changed. */
  rooms: null;
  /** The table on screen, or `myTurn`, may have changed. */
  table: Api.TableView | null;
  /** A choice in the opening dialog changed. */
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
  /** A sentence such as "You won!". */
  verdict(ending: Ending): string;
  /** Those that the opening dialog first offers. */
  usualTerms(): Promise<Terms>;
  /** The opening dialog's choices for a form of your own, and what is chosen in them. */
  termsForm(): Promise<{ element: HTMLElement; terms(ranked?: boolean): Terms }>;
  /** Any terms as a line of text. */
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
  /** Short texts for that bar. `controls` go in it too, and `footer` below the board. */
  facts?: Child[];
  controls?: Child;
  footer?: Child;
  /** A replay, for its terms and partners. */
  record?: TableRecord;
  /** They give the log, in which a click calls `goTo`. */
  frames?: Frame[];
  goTo?(step: number): void;
}

/** `Config` is what the plugin's `page_config` returns, and `Stored` what it keeps in `store`. */
export interface Page<Config = object, Stored = Fields> {
  t: Translate;
  config: Config;
  /** Resolves to the module once its words and the plugin's styles apply. */
  load<Module extends object>(importing: Promise<Module>): Promise<Module>;
  /** JSON data that this browser keeps, whoever is signed in. */
  store: Store<Stored>;
  /** Aborts when the screen or panel goes. For `start` it never does. */
  signal: AbortSignal;
  /**
   * Gives the element room of its own while it is not `hidden`, until `signal` aborts: under the screen upright, and
   * on its right sideways. Under a phone's keyboard that is 92 px. The element fills the dock, so lay out its children
   * with `@container dock (max-height: 149px)` and the like.
   */
  dock(element: HTMLElement): Promise<void>;

  /**
   * Calls a route under `/v1` with the user's token, and resolves to its JSON. It rejects with an error that has the
   * refusal's `code` and other fields, and `explain()` for the reader. The code is `OFFLINE` if there was no answer.
   */
  api: CallApi;
  /** As `api`, but resolves to the response, whose status is 304 while `etag` holds. */
  fetch(method: Method, path: string, body?: object, etag?: string | null): Promise<Response>;
  /** Listens until `signal` aborts. */
  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => unknown): void;
  /** While not `online` it sends nothing, and returns false. */
  send<Op extends keyof Ops>(op: Op, data: Ops[Op]): boolean;
  readonly online: boolean;
  /** The data of the gateway's last `READY`. */
  readonly ready: Ready | null;
  readonly plugins: string[];
  /** Whether ranked tables are on. False until someone signs in. */
  readonly ranked: boolean;

  readonly user: Api.OwnUser | null;
  readonly settings: Fields | null;
  /** The open table at which the user plays. */
  readonly seat: Seat | null;
  /** This and `updateSettings` make the change on the server, and in the page. */
  updateUser(changes: Api.UserChange): Promise<void>;
  updateSettings(changes: Fields): Promise<void>;
  /** Resolves once someone is signed in, and makes a guest if nobody is. That draws no screen again. */
  ensureAccount(name?: string): Promise<void>;
  suggestedName(): string;
  /** An element that asks the reader to sign in, and brings them back. */
  signInFirst(): HTMLElement;
  /** The body that registers someone of this name, in the reader's language. */
  registration(name: string): Api.Registration;
  /** Becomes the account of a new token, and goes on. False if they would rather stay at their table. */
  signIn(token: string): Promise<boolean>;
  /** Asks for the password if there is one, and calls `work`. Unless that gives false, the screen is drawn again. */
  addWayIn(work: (given: { current_password: string; device: string }) => unknown): Promise<void>;
  /** The latest name of a user, even from an older copy of them. */
  nameOf(user: Api.PartialUser | null | undefined): string;
  /** Opens that person's dialog. Their other fields reach its panels, and a report attaches `messageId`. */
  showPerson(person: Person, channelId?: string | null): void;

  /** Shows a screen, such as `#/notes`. */
  go(hash: string, options?: { replace?: boolean }): void;
  readonly rooms: PageRoom[];
  /** Sets them on this tab's voice connection, and on those that follow it. */
  setVoiceFlags(flags: { self_mute: boolean; self_deaf: boolean }): void;
  /**
   * Shows the table, or with no `slot` its room. With a `position` the user sits there first, and a chime sounds if
   * that game starts out of their sight. Resolves to false if they decline to leave a running game.
   */
  goToTable(channelId: string, slot?: string | null, position?: number | null): Promise<boolean>;
  /** Call it from the tap that begins a wait, since a browser allows sound only then. */
  allowChime(): Promise<void>;
  readonly games: PageGame[];
  game(kind: string): PageGame;
  /** The players of a summary or a record, as a board gets them. */
  players(list: ListedPlayer[]): Players;
  /** The panels of all plugins at a place of your own, which gives them `context`. */
  panels<Place extends keyof Places>(place: Place, context: Places[Place]): HTMLElement[];
  /**
   * Shows the status line and a board in `root`, and resolves to the function that draws them. Your `act` shows its
   * own refusals. A `timeout` among the `events` tells the player what was played for them.
   */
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
  /**
   * `path` has the parts after the screen's name, of letters, digits, `_` and `-`. `setPath` changes the address
   * without mounting again, and `link` gives a whole URL.
   */
  screen: { screen: string; path: string[]; setPath(path: string): void; link(path: string): string };
  menu: object;
  /**
   * One line of the band under the top bar, which lives through every screen and takes no room while it is empty. Keep
   * to a few words and two buttons, since a game gives up the height.
   */
  notice: object;
  home: object;
  signin: object;
  /** `isNew` is true above the form that registers. */
  signin_way: { isNew: boolean };
  account: object;
  /** For a button that adds a way in. The entry module's word `way.KIND`, with `{name}`, names one in the list. */
  account_way: object;
  /** `name` is as a newcomer has typed it. `channelId` is null if the game will get a room of its own. */
  opening: { readonly terms: Terms; readonly name: string | undefined; channelId: string | null; close(): void };
  /** A panel that is just one `button` goes above the tables. */
  room: InRoom & Partial<AtTable>;
  /** Keep to a row of 44 px buttons that can wrap or scroll, and open anything bigger as a dialog or in the dock. */
  table: AtTable;
  waiting: AtTable;
  /** Beside Play again, which a table with the label `no_rematch` lacks. */
  result: AtTable;
  /** There is room for a small badge. */
  plate: AtTable & { position: number };
  staff_tabs: { role: Api.AdminAppointment["role"] };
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
