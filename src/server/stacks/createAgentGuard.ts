import { failureForModel } from "../../conversation/failureForModel.js";
import { isToolFailure } from "../../conversation/isToolFailure.js";
import { isToolPart, type ToolFacts, type ToolFailure } from "../../conversation/protocol.js";
import type { Effect } from "../../problem/problem.js";
import { randomId } from "../../recovery/keys.js";
import { type ChatGuard, createChatGuard } from "../guard/createChatGuard.js";
import type { ToolCall, ToolFunction } from "../guard/createToolRunner.js";
import { type ChatGuardOptions, describeTool, factsAbout, type ToolPolicy } from "../guard/options.js";

/** What each tool does, by name. One that is left out may have done anything whenever it fails. */
// biome-ignore lint/suspicious/noExplicitAny: a tool's name does not give its input's type
export type Effects = Record<string, Effect | ToolPolicy<any> | undefined>;

export interface AgentGuardOptions extends Omit<ChatGuardOptions, "tools"> {
  /** Each tool's input schema, or `external` for one that the page or the provider answers. */
  tools: { name: string; schema?: unknown; external?: boolean }[];
  effects?: Effects;
  abortSignal?: AbortSignal;
}

/** The guard for a framework that hands one and the same tool result to the model and to the page. */
export interface AgentGuard extends Omit<ChatGuard, "run"> {
  /** Runs a tool if it may run, and gives what the model is to see. */
  run(call: ToolCall, execute: ToolFunction): Promise<unknown>;
  /** What the page is to see instead, for each call that failed. Every call that reached the guard has an entry. */
  failures: ReadonlyMap<string, ToolFailure | undefined>;
  /** Absent for a tool that does not come through the guard. */
  factsAbout(tool: string): ToolFacts | undefined;
  /** The ID that a new call is to have. Some providers use one twice, and most frameworks then lose a call. */
  claimId(given: string): string;
}

export function createAgentGuard(options: AgentGuardOptions): AgentGuard {
  const effects = new Map(Object.entries(options.effects ?? {}));
  const tools = new Map(
    options.tools.map(({ name, schema, external }) => [
      name,
      describeTool(effects.get(name), schema, external),
    ]),
  );
  const guard = createChatGuard({ ...options, tools: Object.fromEntries(tools) }, options.abortSignal);
  const failures = new Map<string, ToolFailure | undefined>();
  const calls = options.messages.flatMap(({ parts = [] }) => parts.filter(isToolPart));
  const usedIds = new Set(calls.map(({ toolCallId }) => toolCallId));

  return {
    ...guard,
    failures,
    factsAbout: (name) => (tools.has(name) ? factsAbout(tools.get(name)) : undefined),
    claimId(given) {
      const id = usedIds.has(given) ? `call_${randomId()}` : given;
      usedIds.add(id);
      return id;
    },
    async run(call, execute) {
      failures.set(call.id, undefined);
      const output = await guard.run(call, execute);
      const failure = isToolFailure(output) ? output : undefined;
      failures.set(call.id, failure);
      return failure ? failureForModel(failure) : output;
    },
  };
}
