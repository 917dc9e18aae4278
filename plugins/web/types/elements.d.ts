// What the kit's elements are built from, and the words and stores that every board and panel gets.

export type Falsy = false | "" | 0 | null | undefined;

/** Strings and numbers become text, lists are flattened, and the rest is left out. */
export type Child = Node | string | number | false | null | undefined | readonly Child[];

export type Classes = string | Falsy | readonly (string | Falsy)[];

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** An event that a listener on such an element hears. Only a control is sure to be the target itself. */
export type EventOn<Owner, Kind extends Event = Event> = Kind & {
  currentTarget: Owner;
  target: Owner extends Control ? Owner : HTMLElement;
};

export type Attributes<Owner = HTMLElement> = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?:
    | ((event: EventOn<Owner, HTMLElementEventMap[Name]>) => unknown)
    | Falsy;
} & { class?: Classes; style?: Record<string, string | number>; [name: string]: unknown };

/** `{until}` runs towards that server time, and `{left}` stands still. Both are in milliseconds. */
export type Reading = { until: number; left?: undefined } | { left: number; until?: undefined };

/** `[English, Turkish]`, or one string for both. */
export type Word = string | readonly string[];
export type Words = Record<string, Word>;

export interface Translate {
  /** The word in the reader's language, with each `{name}` filled from `values`. */
  (key: string, values?: object): string;
  has(key: string): boolean;
}

export type Fields = Record<string, unknown>;

/** JSON data by key. `Values` says what each key holds. */
export interface Store<Values = Fields> {
  get<Key extends keyof Values & string>(key: Key): Values[Key] | null;
  set<Key extends keyof Values & string>(key: Key, value: Values[Key] | null): void;
}
