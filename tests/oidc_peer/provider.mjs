// npm's oidc-provider on loopback. Arguments: its folder, a port, and the one client as JSON.
// Its own sign-in page loads fonts from outside, so this has a bare one, which believes anybody.
import { generateKeyPairSync } from "node:crypto";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, port, client] = process.argv.slice(2);
const library = createRequire(`${folder}/`).resolve("oidc-provider");
const { default: Provider } = await import(pathToFileURL(library));

const accounts = new Map();
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const provider = new Provider(`http://localhost:${port}`, {
  clients: [JSON.parse(client)],
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  cookies: { keys: ["sample"] },
  claims: { openid: ["sub", "spoil"], email: ["email", "email_verified"], profile: ["name"] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  findAccount: (ctx, sub) => ({ accountId: sub, claims: () => accounts.get(sub) }),
  renderError: (ctx, error) => (ctx.body = error),
});

provider.use(async (ctx, next) => {
  if (!ctx.path.startsWith("/interaction/")) return next();
  if (ctx.method === "GET") {
    ctx.body = `<form method="post"><label>Address <input name="email"></label>
      <button>Continue</button></form>`;
    return;
  }
  const form = new URLSearchParams(await text(ctx.req));
  const email = form.get("email");
  const claims = { sub: `id-${email}`, email, email_verified: true, ...JSON.parse(form.get("claims")) };
  accounts.set(claims.sub, claims);
  const grant = new provider.Grant({ accountId: claims.sub, clientId: JSON.parse(client).client_id });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
  ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
});

// An account with the claim `spoil` gets an ID token that was changed after it was signed.
provider.use(async (ctx, next) => {
  await next();
  const [header, payload, signature] = ctx.body?.id_token?.split(".") ?? [];
  const claims = payload && JSON.parse(Buffer.from(payload, "base64url"));
  if (!claims?.spoil) return;
  const changed = Buffer.from(JSON.stringify({ ...claims, name: "Changed" })).toString("base64url");
  ctx.body.id_token = [header, changed, signature].join(".");
});

provider.listen(Number(port), "127.0.0.1", () => console.log("Listening"));
