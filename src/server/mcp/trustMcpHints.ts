import type { Effect } from "../../problem/problem.js";

interface ListedTool {
  name: string;
  annotations?: { readOnlyHint?: unknown; idempotentHint?: unknown; [hint: string]: unknown };
}

/**
 * The guard's `effects` for a server's `listTools()`. Nothing else in the kit reads these hints: a false
 * one would have a write repeated, so call this only for a server that you trust.
 */
export function trustMcpHints({ tools }: { tools: readonly ListedTool[] }): Record<string, Effect> {
  const effects = tools.flatMap(({ name, annotations }): [string, Effect][] => {
    if (annotations?.readOnlyHint === true) return [[name, "read"]];
    return annotations?.idempotentHint === true ? [[name, "idempotent"]] : [];
  });
  return Object.fromEntries(effects);
}
