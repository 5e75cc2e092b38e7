import { asId, attempt, isRecord } from "../values.js";

/** Names that validators give to the input as a whole. */
const WHOLE_INPUT = /^(?:\$|non_?field_?errors|__all__|_errors|_schema|base)$/i;

function fromSegments(segments: unknown[]): string | undefined {
  let pointer = "";
  for (const segment of segments) {
    // A Standard Schema path may wrap each key in an object.
    const key = asId(isRecord(segment) ? segment.key : segment);
    if (key && !WHOLE_INPUT.test(key)) pointer += `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  }
  return pointer || undefined;
}

export const splitPath = (path: string): string[] => path.split(/\[["']?|["']?\]|\./);

/** A JSON Pointer from a path in any spelling: `#/a/0`, `a[0].b`, `$.a[0]`, `a[0][b]`, `a.0.b` or a list. */
export function toPointer(path: unknown): string | undefined {
  if (Array.isArray(path)) return fromSegments(path);
  if (typeof path !== "string") return;
  if (path.startsWith("/")) return path;
  if (path.startsWith("#")) return (attempt(() => decodeURIComponent(path)) ?? path).slice(1) || undefined;
  return fromSegments(splitPath(path));
}
