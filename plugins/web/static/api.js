import { current, dateAndTime, t } from "./language.js";

/** @import { Answer, Api, Method, Sent } from "/web/kit.js" */

/** @type {string | null} */
let ownToken = null;

export const currentToken = () => ownToken;
/** @param {string | null} token */
export function useToken(token) {
  ownToken = token;
}

/** The server's `{code, message, ...}`, from a route or from the gateway. */
export class Refusal extends Error {
  code = "";
  /** @type {string | undefined} */
  reason;
  /** @type {number | undefined} */
  status;
  /** @type {Api.Fault[] | undefined} */
  errors;
  /** @type {number | undefined} */
  retry_after;
  /** @type {string | null | undefined} */
  until;
  /** @type {string | undefined} */
  limit;

  /** @param {Partial<Api.Error> & {status?: number}} body */
  constructor(body) {
    super(body.message);
    Object.assign(this, body);
  }

  /** The cause, in the reader's language where the page has the words. */
  explain(translate = t) {
    const general = `error.${this.code}`;
    const particular = [this.until && `${general}.until`, this.limit && `${general}.${this.limit}`];
    const keys = [`refusal.${this.reason}`, `invalid.${this.errors?.[0]?.path}`, ...particular, general];
    const key = keys.find((each) => each && translate.has(each)) ?? (this.reason && keys[0]);
    const until = this.until && dateAndTime(this.until);
    // The server's own sentence is English.
    if (!key && this.message && current.tag.split("-")[0] === "en") return this.message;
    return translate(key || "error.other", { ...this, until, seconds: Math.ceil(this.retry_after ?? 1) });
  }
}

/**
 * Whether an error is the server's refusal, with one of these codes if any are given.
 * @param {unknown} error @param {...string} codes @returns {error is Refusal}
 */
export const isRefusal = (error, ...codes) => error instanceof Refusal && (!codes.length || codes.includes(error.code));

export const offline = () => new Refusal({ code: "OFFLINE" });

/**
 * @param {Method} method @param {string} url @param {object} [body] @param {string | null} [token]
 * @param {string | null} [etag]
 */
export async function request(method, url, body, token = ownToken, etag = null) {
  /** @type {Record<string, string>} */
  const headers = body ? { "Content-Type": "application/json" } : {};
  if (token) headers.Authorization = token;
  if (etag) headers["If-None-Match"] = etag;
  const response = await fetch(url, {
    method,
    headers,
    body: body && JSON.stringify(body),
    cache: "no-store",
  }).catch(unreachable);
  if (!response.ok && response.status !== 304)
    throw new Refusal({ ...(await response.json().catch(unreachable)), status: response.status });
  return response;
}

/**
 * @template {Method} M
 * @template {string} Path
 * @param {M} method @param {Path} path @param {Sent<M, Path, [token?: string | null]>} sent
 * @returns {Promise<Answer<M, Path>>}
 */
export async function api(method, path, ...sent) {
  const [body, token] = /** @type {[object?, (string | null)?]} */ (sent);
  const response = await request(method, `/v1${path}`, body, token);
  return response.status === 204 ? /** @type {Answer<M, Path>} */ (null) : response.json().catch(unreachable);
}

/**
 * Call a route of the page's own, which is not under `/v1` and so not among `Routes`.
 * @template Data
 * @param {Parameters<typeof request>} asked @returns {Promise<Data>}
 */
export const readJson = async (...asked) => (await request(...asked)).json();

/** @returns {never} */
function unreachable() {
  throw offline();
}

let missedFile = false;

/** A browser never fetches a module again once that has failed, so the page must then be loaded anew. */
export const needsReload = () => missedFile;

/**
 * The module that `importing` gives. If the server cannot be reached, the failure is a refusal like any other.
 * @template Module
 * @param {Module} importing @returns {Promise<Awaited<Module>>}
 */
export async function loaded(importing) {
  try {
    return await importing;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    await request("GET", "/v1/time").catch((refusal) => {
      missedFile = true;
      throw refusal;
    });
    throw error;
  }
}
