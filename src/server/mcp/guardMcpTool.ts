import { hasCompletedWork } from "../../problem/outcome.js";
import { asSourceSaid } from "../../problem/owners.js";
import type { Problem } from "../../problem/problem.js";
import type { ReadContext } from "../../read/context.js";
import { MCP_META_KEY } from "../../read/formats/mcp.js";
import { toProblem } from "../../read/toProblem.js";
import { fingerprint } from "../../recovery/call.js";
import type { Verdict } from "../../recovery/judge.js";
import { randomId } from "../../recovery/keys.js";
import { Ledger } from "../../recovery/Ledger.js";
import { submit } from "../../recovery/submit.js";
import type { Work } from "../../recovery/work.js";

import { type OnError, report } from "../report.js";
import { withSteps } from "../stepsOf.js";

const URL_ELICITATION_REQUIRED = -32042;

export interface McpToolOptions extends Pick<ReadContext, "effect" | "operation" | "rules"> {
  /** The labels of all the steps, so that the card can name those still to come. */
  plan?: readonly string[];
  /** Defaults to `console.error`. */
  onError?: OnError;
}

/** A type alias, because the SDKs' result types need an index signature and an interface has none. */
export type McpErrorResult = {
  isError: true;
  content: [{ type: "text"; text: string }];
  _meta: Record<string, Problem>;
};

/** No `structuredContent`: a client would check that against the tool's `outputSchema`, and throw. */
export function mcpErrorResult(problem: Problem): McpErrorResult {
  const sent = asSourceSaid(toProblem(problem));
  return {
    isError: true,
    content: [{ type: "text", text: JSON.stringify(sent) }],
    _meta: { [MCP_META_KEY]: sent },
  };
}

/** The handler's last argument, in v1 and in v2 of the SDK. */
interface McpContext {
  signal?: AbortSignal;
  mcpReq?: { signal?: AbortSignal };
}

/** A request for the person's input belongs to the protocol, in either revision's form. */
function isElicitation(value: unknown): boolean {
  const { code, resultType } = (value ?? {}) as { code?: unknown; resultType?: unknown };
  return code === URL_ELICITATION_REQUIRED || resultType === "input_required";
}

/** Wraps an MCP tool's handler, so that any failure becomes an `isError` result with its completed steps. */
export function guardMcpTool<Args extends unknown[], Result>(
  handler: (...args: Args) => Result | PromiseLike<Result>,
  { onError, plan, ...context }: McpToolOptions = {},
): (...args: Args) => Promise<Result | McpErrorResult> {
  return async (...args) => {
    const extra = args.at(-1) as McpContext;
    const work: Work<undefined, Result> = {
      ledger: new Ledger(),
      context: { ...context, strict: true },
      plan,
      signal: extra.mcpReq?.signal ?? extra.signal ?? new AbortController().signal,
      execute: (_, { step }) => handler(...(args.with(-1, withSteps(extra, step)) as Args)),
      onFailure: (failure) => (isElicitation(failure.error) ? failure.problem : report(failure, onError)),
    };
    // MCP carries no state between calls, so each one is new work and is always sent.
    const call = { ...fingerprint(undefined, work), effect: context.effect, origin: {} };
    const verdict = (await submit(work, undefined, { call, newId: randomId })).verdict as Verdict<Result>;
    if ("value" in verdict) return verdict.value;

    const { problem, error } = verdict;
    // The client answers an elicitation by calling again, which would repeat any work that is done.
    if (!isElicitation(error) || hasCompletedWork(problem)) return mcpErrorResult(problem);
    if (error instanceof Error) throw error;
    return error as Result;
  };
}
