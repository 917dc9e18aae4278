// Calling the server. A plugin adds its own routes, dispatches and ops to these interfaces.

import type * as Api from "./api.js";

/** By `"METHOD /path/{parameter}"`, without `/v1`: `{ body, answer }`. */
export interface Routes extends Api.RouteTable {}

/** The data of each dispatch, by its name. */
export interface Dispatches extends Api.DispatchTable {
  READY: Ready;
}

/** The data of each op that a client may send, by its number. */
export interface Ops extends Api.OpTable {}

/** The data of `READY`, to which plugins add fields. */
export interface Ready extends Api.Ready {}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Part<Text> = Text extends `{${string}}` ? string : Text;
type Parts<Path> = Path extends `${infer First}/${infer Rest}` ? [Part<First>, ...Parts<Rest>] : [Part<Path>];
type WithoutQuery<Path> = Path extends `${infer Before}?${string}` ? Before : Path;
type Matching<Asked, Name = keyof Routes> = Name extends keyof Routes
  ? Asked extends Parts<Name>
    ? Routes[Name]
    : never
  : never;
type Route<M extends Method, Path extends string> = Matching<Parts<`${M} ${WithoutQuery<Path>}`>>;

export type Answer<M extends Method, Path extends string> =
  Route<M, Path> extends { answer: infer Data } ? Data : never;

/** What follows the method and the path in a call. A call to a route that does not exist cannot be completed. */
export type Sent<M extends Method, Path extends string, More extends unknown[] = []> = [Route<M, Path>] extends [never]
  ? [noSuchRoute: never]
  : [body?: Route<M, Path> extends { body: infer Body } ? Body : undefined, ...More];

/** The route is found from the text of `path`, so a path that is kept in a variable needs `@type {const}`. */
export type CallApi = <M extends Method, Path extends string>(
  method: M,
  path: Path,
  ...body: Sent<M, Path>
) => Promise<Answer<M, Path>>;
