import { type Finding, merge } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import type { Scope } from "../scope.js";
import { listOf, recordOf, textOf } from "../values.js";

/** Reads an agent message's content, which is a text or a list of parts. Their sentences add up. */
export function readParts(content: unknown, scope: Scope): Finding {
  const parts = typeof content === "string" ? [{ text: content }] : listOf(content);
  const findings = parts.slice(0, MAX_ITEMS).map((part) => scope.read(textOf(recordOf(part).text)));
  const detail = findings.flatMap((finding) => finding.detail ?? []).join("\n");
  return merge({ detail: textOf(detail) }, ...findings);
}
