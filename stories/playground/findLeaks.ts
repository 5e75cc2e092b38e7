import { redact, toProblem } from "problem-ui/core";

const MAX_DEPTH = 16;
const BLANK = toProblem({});

/** `redact` also removes these, but a colour code or a direction mark gives nothing away. */
const INVISIBLE = /(?![\n\t])[\p{Cf}\p{Cc}]/gu;

function needsRedacting(text: string): boolean {
  const visible = text.replace(INVISIBLE, "");
  return redact(visible) !== visible;
}

/** The readers drop a runtime's or a driver's message whole, rather than redact it. */
const isDump = (text: string): boolean =>
  /^\p{L}/u.test(text) && !toProblem({ ...BLANK, detail: text }).detail;

const toPointer = (path: string[]): string =>
  path.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

function leaksUnder(value: unknown, path: string[]): string[] {
  if (typeof value === "string") {
    // A secret may be known only by its member's name.
    const leaks = needsRedacting(`${path.at(-1)?.toLowerCase()}: ${value}`) || isDump(value);
    return leaks ? [toPointer(path) || "the body"] : [];
  }
  if (!value || typeof value !== "object" || path.length >= MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([name, member]) => leaksUnder(member, [...path, name]));
}

/** Where a body holds text that the readers withhold, as JSON Pointers. The text itself is never repeated. */
export function findLeaks(body: string): string[] {
  try {
    return leaksUnder(JSON.parse(body), []);
  } catch {
    return needsRedacting(body) ? ["the body"] : [];
  }
}
