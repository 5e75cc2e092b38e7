import { isSecretName } from "./isSecretName.js";
import type { Json } from "./problem.js";
import { redact } from "./redact.js";

const DUMP_NAME =
  /^(?:stack|backtrace|traces?$|traceback|(?:inner|original)[-_]?e|debug|sql|__proto__)|exception/i;

interface CopyOptions {
  maxDepth: number;
  maxValues: number;
  text(text: string): string | undefined;
  /** Members to leave out, besides secrets and exception dumps. */
  omit?: RegExp;
  onLimit?(): void;
}

/** A JSON copy of any value, without cycles, secret-named members or exception dumps. */
export function copyAsJson(root: unknown, options: CopyOptions): Json | undefined {
  const ancestors: unknown[] = [];
  let left = options.maxValues;

  function copyMembers(value: object): Json {
    if (Array.isArray(value))
      return value.slice(0, left + 1).flatMap((item) => (left < 0 ? [] : [copy(item) ?? null]));
    const members: Record<string, Json> = {};
    for (const [name, member] of Object.entries(value)) {
      if (isSecretName(name) || DUMP_NAME.test(name) || options.omit?.test(name)) continue;
      const kept = copy(member);
      if (kept !== undefined) members[options.text(name) ?? ""] = kept;
    }
    return members;
  }

  function copy(value: unknown): Json | undefined {
    if (left-- <= 0 || ancestors.length > options.maxDepth) return void options.onLimit?.();
    if (value === null || typeof value === "boolean") return value;
    // Adding zero turns -0 into the 0 that JSON would store.
    if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
    if (typeof value === "string" || typeof value === "bigint") return options.text(String(value));
    if (typeof value !== "object" || ancestors.includes(value)) return;
    ancestors.push(value);
    try {
      // Its message was written for no reader, and a client's error holds its whole request too.
      if (value instanceof Error) return;
      return "toJSON" in value && typeof value.toJSON === "function"
        ? copy(value.toJSON())
        : copyMembers(value);
    } catch {
      return;
    } finally {
      ancestors.pop();
    }
  }

  return copy(root);
}

/** A JSON copy of any value, with its text redacted and its secret, stack and exception members dropped. */
export function redactDeep(value: unknown): Json | undefined {
  return copyAsJson(value, { maxDepth: 64, maxValues: 5_000_000, text: redact });
}
