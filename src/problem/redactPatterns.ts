export const REDACTED = "[redacted]";

/** A pattern that matches whatever one of these does. Their flags go, and so do group names, which may clash. */
export function anyOf(patterns: RegExp[], flags?: string): RegExp {
  const source = patterns.map((pattern) => pattern.source).join("|");
  return new RegExp(source.replace(/\(\?<\w+>/g, "("), flags);
}

/** A pattern put together from named parts: regex("gi")`${NAME}=${VALUE}`. */
export const regex =
  (flags: string) =>
  (text: TemplateStringsArray, ...parts: (RegExp | string)[]): RegExp =>
    new RegExp(
      String.raw(text, ...parts.map((part) => (typeof part === "string" ? part : `(?:${part.source})`))),
      flags,
    );

/** The text with each pattern's matches hidden. A pattern's first group is a label, which stays. */
export function hideMatches(text: string, patterns: readonly RegExp[]): string {
  let rest = text;
  for (const pattern of patterns) {
    // Most patterns find nothing, and looking costs less than replacing nothing.
    if (rest.search(pattern) >= 0) rest = rest.replace(pattern, `$1${REDACTED}`);
  }
  return rest;
}

const ASCII = /^[ -~\n]*$/;

/** Terminal colours, control characters, and invisible ones that reorder text or could split a secret. */
const INVISIBLE =
  /[^\P{Cc}\n\t]\[[\d;]{0,20}m|[^\P{Cc}\n\t]|[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

export const withoutInvisible = (text: string): string =>
  ASCII.test(text) ? text : text.replace(INVISIBLE, "");

export const withPlainSpaces = (text: string): string => text.replace(/[^\P{Zs} ]/gu, " ");

/** Lets `hide` see a text as its reader would. One with nothing to hide keeps its no-break spaces. */
export function hideAsSeen(text: string, hide: (seen: string) => string): string {
  if (ASCII.test(text)) return hide(text);
  const visible = withoutInvisible(text);
  const seen = withPlainSpaces(visible);
  const hidden = hide(seen);
  return hidden === seen ? visible : hidden;
}
