import { isSecretName } from "../../problem/isSecretName.js";
import { hasInternalHost } from "../../problem/redact.js";
import { redactSecrets } from "../../problem/redactSecrets.js";
import { MAX_TEXT } from "../limits.js";
import { attempt, matches } from "../values.js";

const REMOTE_ORIGIN = /^https?:\/\/(?!(?:localhost|127\.0\.0\.1)(?![\w.-]))[^/?#]*/i;
const HAS_SCHEME = /^[a-z][\w+.-]*:/i;
const HTTP_URL = /^https?:\/\//i;
/** Browsers take `//host` and `/\host` for another origin. */
const OWN_PATH = /^\/(?![/\\])/;

function isSecretParameter(pair: string): boolean {
  const isNamedSecret = pair.includes("=") && isSecretName(pair.slice(0, pair.indexOf("=")));
  return isNamedSecret || redactSecrets(`?${pair}`) !== `?${pair}`;
}

/** Takes a query or a fragment, with its `?` or `#`. */
function withoutSecretParameters(parameters: string): string {
  const pairs = parameters.slice(1).split("&");
  const kept = pairs.filter((pair) => !isSecretParameter(pair));
  return kept.length > 0 ? parameters[0] + kept.join("&") : "";
}

function resolve(uri: string, base?: string): string {
  if (!base || HAS_SCHEME.test(uri)) return uri;
  return attempt(() => new URL(uri, base).href) ?? uri;
}

const withoutCredentials = (uri: string): string =>
  uri.replace(/\/\/[^/?#]*@/, "//").replace(/\?[^#]*|#.*/g, withoutSecretParameters);

/** A URI resolved against the reply's, without credentials. One on an internal host keeps only its path. */
export function cleanUri(value: unknown, base?: string): string | undefined {
  if (typeof value !== "string" || value.length > MAX_TEXT) return;
  if (value === "about:blank") return value;
  const uri = redactSecrets(withoutCredentials(resolve(value, base)));
  const origin = REMOTE_ORIGIN.exec(uri)?.[0] ?? "";
  const shown = hasInternalHost(origin) ? uri.slice(origin.length) : uri;
  return shown.trim() || undefined;
}

/** A link that is safe to offer: http(s), or a path on the page's own origin. */
export function cleanLink(value: unknown, base?: string): string | undefined {
  const link = cleanUri(value, base);
  if (!link || /\s/.test(link)) return;
  // What is left of a link to an internal host looks like a path of the page's, but is none.
  const isOwnPath = matches(OWN_PATH, value) && OWN_PATH.test(link);
  return isOwnPath || HTTP_URL.test(link) ? link : undefined;
}
