import type { Problem } from "../problem.js";

/** `sendInvoice` and `send_invoice` both become "Send invoice". */
export function humanize(name: string): string {
  const words = name
    .replace(
      /(\p{Ll})(\p{Lu})(?=\p{Ll})/gu,
      (_, end: string, start: string) => `${end} ${start.toLowerCase()}`,
    )
    .replace(/[_-]+/g, " ")
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What failed, in the person's words where they are known. */
export function operationName({ operation, tool }: Pick<Problem, "operation" | "tool">): string | undefined {
  return operation ?? (tool && humanize(tool));
}

/** The keys and indexes along a JSON Pointer. */
export const splitPointer = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((token) => token.replace(/~1/g, "/").replace(/~0/g, "~"));

/** `/items/1/unit_price` becomes "Items › #2 › Unit price". */
export function fieldName(pointer: string): string {
  return splitPointer(pointer)
    .map((key) => (/^\d{1,6}$/.test(key) ? `#${Number(key) + 1}` : humanize(key)))
    .join(" › ");
}
