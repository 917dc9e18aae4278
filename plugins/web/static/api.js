import { dateAndTime, t } from "./language.js";

let ownToken = null;

export const currentToken = () => ownToken;
export const useToken = (token) => void (ownToken = token);

/** The server's `{code, message, ...}`, from a route or from the gateway. */
export class Refusal extends Error {
  constructor(body) {
    super(body.message);
    Object.assign(this, body);
  }

  /** The cause, in the reader's language where the page has the words. */
  explain(translate = t) {
    const general = `error.${this.code}`;
    const particular = [this.until && `${general}.until`, this.limit && `${general}.${this.limit}`].filter(Boolean);
    const keys = [`refusal.${this.reason}`, `invalid.${this.errors?.[0]?.path}`, ...particular, general];
    const key = keys.find(translate.has) ?? (this.reason && keys[0]);
    const until = this.until && dateAndTime(this.until);
    return key ? translate(key, { ...this, until, seconds: Math.ceil(this.retry_after ?? 1) }) : this.message;
  }
}

export const offline = () => new Refusal({ code: "OFFLINE" });

export async function request(method, url, body, token = ownToken) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  if (token) headers.Authorization = token;
  const response = await fetch(url, {
    method,
    headers,
    body: body && JSON.stringify(body),
    cache: "no-store",
  }).catch(unreachable);
  if (!response.ok) throw new Refusal({ ...(await response.json().catch(unreachable)), status: response.status });
  return response;
}

export async function api(method, path, body, token) {
  const response = await request(method, `/v1${path}`, body, token);
  return response.status === 204 ? null : response.json().catch(unreachable);
}

function unreachable() {
  throw offline();
}

let missedFile = false;

/** A browser never fetches a module again once that has failed, so the page must then be loaded anew. */
export const needsReload = () => missedFile;

/** The module that `importing` gives. If the server cannot be reached, the failure is a refusal like any other. */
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
