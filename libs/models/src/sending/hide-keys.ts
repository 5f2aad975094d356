import type { Environment } from "@mishap/runtime/environment";
import { proxyLogins } from "../clients/model-fetch.ts";
import { providerVariables, readVariable } from "../clients/provider-variables.ts";

/** A shorter key is a placeholder, and hiding it would garble ordinary words. */
const MIN_SECRET_LENGTH = 6;
const secretHeader = /auth|key|token|secret|password|cookie|signature/;
// AWS quotes the request whose signature it rejects.
const quotedToken = /(x-amz-security-token:)(?:[\w+/=-]|\\\/|\\u00(?:2b|3d)){1,8192}/gi;
/** The part that lets anyone use a signed URL of S3, Google Cloud Storage or Azure. */
const urlSignature =
  /((?:[?&]|\\u0026|&amp;)(?:x-(?:amz|goog)-(?:signature|credential|security-token)|signature|sig)=)(?:[\w%+/=.~-]|\\\/){1,4096}/gi;
// OpenAI shows both ends of a wrong key: "Incorrect API key provided: sk-proj-****abcd."
const maskedKey = /(?<![\\\w-])[\w-]{0,100}\*{4,}[\w-]*/g;

export type Keys = [name: string, secret: string][];

/**
 * The model's keys in the environment, and whatever a request's headers added: a role's token, a gateway's key.
 * Its endpoint counts as one, since a gateway's path may be all that guards it.
 */
export function keysOf(env: Environment, model: string, headers = new Headers()): Keys {
  const { url, credentials } = providerVariables(env, model);
  const keys: Keys = [[url, readVariable(env, url)?.replace(/\/+$/, "") ?? ""], ...proxyLogins(env)];
  for (const name of [...credentials, "AWS_SESSION_TOKEN"]) keys.push([name, readVariable(env, name) ?? ""]);
  for (const [name, value] of headers)
    if (secretHeader.test(name)) keys.push([name, value.replace(/^(bearer|basic) /i, "")]);
  // A longer one may hold a shorter.
  return keys
    .filter(([, secret]) => secret.length >= MIN_SECRET_LENGTH)
    .sort(([, a], [, b]) => b.length - a.length);
}

/** Hides these keys, and the signature of any URL. JSON stays JSON. */
export function hideKeys(text: string, keys: Keys): string {
  return nameKeys(text.replace(quotedToken, "$1[token]").replace(urlSignature, "$1[signature]"), keys);
}

/** Puts each key's name in its place, and changes nothing else. */
export function nameKeys(text: string, keys: Keys): string {
  return keys.reduce((rest, [name, secret]) => rest.replace(anySpelling(secret), `[${name}]`), text);
}

/** Only for a provider's errors, since a model may write rows of stars. */
export function hideMaskedKeys(text: string): string {
  return text.replace(maskedKey, "[key]");
}

/** As it is, or as JSON or a URL may escape its signs. */
function anySpelling(secret: string): RegExp {
  const spellings = secret.replace(/[^A-Za-z0-9]/g, (sign) => {
    const code = sign.charCodeAt(0).toString(16).padStart(4, "0");
    const hex = code.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
    return `(?:\\\\{0,7}\\u${code}|\\\\{1,4}u${hex}|%${hex.slice(2)})`;
  });
  return new RegExp(spellings, "g");
}
