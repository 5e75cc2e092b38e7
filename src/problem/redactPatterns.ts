export const REDACTED = "[redacted]";

/** The source of a pattern that matches whatever one of these does. */
export const anyOf = (patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join("|")})`;

/** A pattern put together from named parts: regex("gi")`${NAME}=${VALUE}`. */
export const regex =
  (flags: string) =>
  (text: TemplateStringsArray, ...parts: (RegExp | string)[]): RegExp =>
    new RegExp(
      String.raw(text, ...parts.map((part) => (typeof part === "string" ? part : `(?:${part.source})`))),
      flags,
    );
