import { isSecretName } from "../../problem/isSecretName.js";
import { INTERNAL_HOST } from "../../problem/redact.js";
import { redactSecrets } from "../../problem/redactSecrets.js";
import { MAX_TEXT } from "../limits.js";
import { attempt } from "../values.js";

const INTERNAL_ORIGIN = /^https?:\/\/(?!(?:localhost|127\.0\.0\.1)(?![\w.-]))[^/?#]*/i;

function withoutSecretParameters(parameters: string): string {
  const kept = parameters
    .slice(1)
    .split("&")
    .filter((pair) => {
      const isSecret = pair.includes("=") && isSecretName(pair.slice(0, pair.indexOf("=")));
      return !isSecret && redactSecrets(`?${pair}`) === `?${pair}`;
    });
  return kept.length > 0 ? parameters[0] + kept.join("&") : "";
}

/** A URI resolved against the reply's, without credentials. One on an internal host keeps only its path. */
export function cleanUri(value: unknown, base?: string): string | undefined {
  if (typeof value !== "string" || value.length > MAX_TEXT) return;
  if (value === "about:blank") return value;
  const resolved =
    (base && !/^[a-z][\w+.-]*:/i.test(value) && attempt(() => new URL(value, base).href)) || value;
  const uri = redactSecrets(
    resolved.replace(/\/\/[^/?#]*@/, "//").replace(/\?[^#]*|#.*/g, withoutSecretParameters),
  );
  return (
    uri.replace(INTERNAL_ORIGIN, (origin) => (origin.search(INTERNAL_HOST) < 0 ? origin : "")).trim() ||
    undefined
  );
}

/** A link that is safe to offer: http(s), or a path on the page's own origin. */
export function cleanLink(value: unknown, base?: string): string | undefined {
  const link = cleanUri(value, base);
  const isOwnPath = typeof value === "string" && /^\/(?![/\\])/.test(value);
  return link && !/\s/.test(link) && (isOwnPath ? /^(?:\/(?![/\\])|https?:)/ : /^https?:\/\//i).test(link)
    ? link
    : undefined;
}
