import type { RunContext } from "../../recovery/options.js";
import { copyWith } from "../copyWith.js";
import { withSteps } from "../stepsOf.js";
import type { AgentGuard, AgentGuardOptions } from "./createAgentGuard.js";
import { runToEnd } from "./runToEnd.js";

/** A tool of CopilotKit, TanStack AI or Mastra, or the options of one for the OpenAI Agents SDK. */
export interface AnyTool {
  name?: string;
  id?: string;
  inputSchema?: unknown;
  parameters?: unknown;
  execute?(input: never, ...context: never[]): unknown;
}

/** A list of tools, or an object that has them by name. */
export type AnyTools = readonly AnyTool[] | Record<string, AnyTool>;

/** The argument of `execute` that tells of the call, in each framework's words. */
interface CallContext {
  toolCallId?: string;
  agent?: { toolCallId?: string; messages?: unknown[] };
  toolCall?: { callId?: string };
  messages?: unknown[];
  abortSignal?: AbortSignal;
  signal?: AbortSignal;
}

const callIdIn = (context: CallContext | undefined): string | undefined =>
  context?.toolCallId ?? context?.agent?.toolCallId ?? context?.toolCall?.callId;

const named = (tools: AnyTools): [string, AnyTool][] =>
  Array.isArray(tools) ? tools.map((tool) => [tool.name ?? tool.id, tool]) : Object.entries(tools);

export const listTools = (tools: AnyTools): AgentGuardOptions["tools"] =>
  named(tools).map(([name, { inputSchema, parameters, execute }]) => ({
    name,
    schema: inputSchema ?? parameters,
    external: !execute,
  }));

/** Tells which calls the model made side by side: those that it made between the same two results. */
export class CallGroups {
  readonly #groups = new Map<string, number>();
  #results = 0;

  groupOf(callId: string): number {
    if (!this.#groups.has(callId)) this.#groups.set(callId, this.#results);
    return this.#groups.get(callId) as number;
  }

  countResult(): void {
    this.#results++;
  }
}

/** The same tools in the same container, each of which now runs through the guard. */
export function wrapTools<Tools extends AnyTools>(
  tools: Tools,
  guard: AgentGuard,
  groups: CallGroups,
  abortSignal: AbortSignal | undefined,
): Tools {
  function wrap(name: string, tool: AnyTool): AnyTool {
    const original = tool.execute as ((input: unknown, ...context: object[]) => unknown) | undefined;
    if (!original) return tool;

    async function execute(input: unknown, ...contexts: CallContext[]): Promise<unknown> {
      const position = contexts.findIndex(callIdIn);
      const context = contexts[position];
      if (!context) throw new Error(`problem-ui: the framework did not say which call of "${name}" this is.`);
      const id = callIdIn(context) as string;
      const group = context.messages?.length ?? groups.groupOf(id);
      const signal = context.abortSignal ?? context.signal ?? abortSignal;
      const run = (sent: unknown, { step }: RunContext) =>
        runToEnd(original?.call(tool, sent, ...contexts.with(position, withSteps(context, step))));
      return guard.run({ id, tool: name, input, group, signal }, run).finally(() => groups.countResult());
    }
    return copyWith(tool, { execute });
  }

  const wrapped = named(tools).map(([name, tool]) => [name, wrap(name, tool)] as const);
  return (Array.isArray(tools) ? wrapped.map(([, tool]) => tool) : Object.fromEntries(wrapped)) as Tools;
}
