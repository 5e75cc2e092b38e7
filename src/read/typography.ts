import { isAscii, withPlainSpaces } from "../problem/redactPatterns.js";

/** The text with plain spaces and straight quotes, as patterns spell them. Every character keeps its place. */
export function asTyped(text: string): string {
  if (isAscii(text)) return text;
  return withPlainSpaces(text).replace(/[‘’]/g, "'").replace(/[“”„]/g, '"');
}

/** Whether a value is a text with this wording, however it was typeset. */
export const says = (wording: RegExp, value: unknown): boolean =>
  typeof value === "string" && wording.test(asTyped(value));
