import { withPlainSpaces } from "../problem/redactPatterns.js";

const TYPESET = /[\u00a0\u2000-\u202f\u3000]/;

/** The text with plain spaces and straight quotes, as patterns spell them. Every character keeps its place. */
export function asTyped(text: string): string {
  if (!TYPESET.test(text)) return text;
  return withPlainSpaces(text).replace(/[‘’]/g, "'").replace(/[“”„]/g, '"');
}

/** Whether a value is a text with this wording, however it was typeset. */
export const says = (wording: RegExp, value: unknown): boolean =>
  typeof value === "string" && wording.test(asTyped(value));
