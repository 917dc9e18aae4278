// npm's oidc-provider on loopback. It prints its issuer, and lets anyone in under the name that they type.
// A test steers it by GET /test?now=MS&hang=PATH&fail=PATH&keys=other, where whatever is left out is as usual.

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const FORM = `<!doctype html><link rel="icon" href="data:,"><form>
<label>Login <input name="login"></label><button>Allow</button><button name="deny" value="1">Deny</button></form>`;

const newKey = (part) => ({
  ...generateKeyPairSync("rsa", { modulusLength: 2048 })[part].export({ format: "jwk" }),
  kid: "1",
});

let steering = {};
const realNow = Date.now;
Date.now = () => Number(steering.now ?? realNow());

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const client = { client_secret: "the secret: of+tests", redirect_uris: ["http://localhost/"] };
const provider = new Provider(issuer, {
  clients: [
    { ...client, client_id: "oyunhane" },
    { ...client, client_id: "another" },
  ],
  jwks: { keys: [newKey("privateKey")] },
  cookies: { keys: ["the cookie key of tests"] },
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  ttl: { AccessToken: 3600, AuthorizationCode: 60, Grant: 3600, IdToken: 3600, Interaction: 3600, Session: 3600 },
  findAccount: (_context, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: `${sub} Öztürk`, email: `${sub}@example.com`, email_verified: true }),
  }),
});
// Each test's server has an address of its own.
provider.Client.prototype.redirectUriAllowed = (uri) => /\/oidc\/\w+\/callback$/.test(uri);
const serve = provider.callback();

async function interact(request, response, { login, deny }) {
  if (deny) return provider.interactionFinished(request, response, { error: "access_denied" });
  if (!login) return response.setHeader("Content-Type", "text/html").end(FORM);
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: login, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: login }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

server.on("request", (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  const query = Object.fromEntries(searchParams);
  if (pathname === "/test") {
    steering = query;
    response.end();
  } else if (pathname === steering.hang) {
    // The headers come at once and the body never ends, so only a deadline on the whole helps.
    const dripping = setInterval(() => response.write(" "), 100);
    response.on("close", () => clearInterval(dripping));
  } else if (pathname === steering.fail) response.writeHead(500).end("<h1>Down</h1>");
  else if (pathname === "/jwks" && steering.keys) response.end(JSON.stringify({ keys: [newKey("publicKey")] }));
  else if (pathname.startsWith("/interaction/")) interact(request, response, query);
  else serve(request, response);
});

console.log(issuer);
