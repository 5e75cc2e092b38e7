import { findPayload } from "../../conversation/failureForModel.js";
import type { RunContext } from "../../recovery/options.js";
import { copyWith } from "../copyWith.js";
import { widenSchema } from "../schemas.js";
import { withSteps } from "../stepsOf.js";
import type { AgentGuard, AgentGuardOptions } from "./createAgentGuard.js";
import { runToEnd } from "./runToEnd.js";
import { type MastraCall, watchMastraCall } from "./watchMastraCall.js";

/** A tool of CopilotKit, TanStack AI or Mastra, or the options of one for the OpenAI Agents SDK. */
export interface AnyTool {
  name?: string;
  id?: string;
  inputSchema?: unknown;
  parameters?: unknown;
  outputSchema?: unknown;
  execute?(input: never, ...context: never[]): unknown;
  toModelOutput?(output: never): unknown;
}

/** A list of tools, or an object that has them by name. */
export type AnyTools = readonly AnyTool[] | Record<string, AnyTool>;

/** The argument of `execute` that tells of the call, in each framework's words. */
interface CallContext {
  toolCallId?: string;
  agent?: MastraCall;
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

  assignGroup(callId: string): number {
    if (!this.#groups.has(callId)) this.#groups.set(callId, this.#results);
    return this.#groups.get(callId) as number;
  }

  countResult(): void {
    this.#results++;
  }
}

/** The OpenAI Agents SDK knows a Zod schema by its insides, and checks a result with its `parse`. */
function widenZodParse(schema: { parse?(value: unknown): unknown }, isFailure: typeof findPayload): object {
  if (!schema.parse) return schema;
  return copyWith(schema, { parse: (value: unknown) => (isFailure(value) ? value : schema.parse?.(value)) });
}

/** A tool's output schema and its wording for the model are written for its successes. */
function lettingFailuresPass({ inputSchema, outputSchema, toModelOutput }: AnyTool): Partial<AnyTool> {
  function wordForModel(output: unknown): unknown {
    const payload = findPayload(output);
    return payload ? { type: "json", value: payload } : toModelOutput?.(output as never);
  }
  // Only the OpenAI Agents SDK's tools have no `inputSchema`.
  const widen = inputSchema ? widenSchema : widenZodParse;
  return {
    ...(!!outputSchema && { outputSchema: widen(outputSchema as never, findPayload) }),
    ...(toModelOutput && { toModelOutput: wordForModel }),
  };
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
      const context = contexts.find(callIdIn);
      if (!context) throw new Error(`problem-ui: the framework did not say which call of "${name}" this is.`);
      const id = callIdIn(context) as string;
      const group = context.messages?.length ?? groups.assignGroup(id);
      const signal = context.abortSignal ?? context.signal ?? abortSignal;
      const mastra = watchMastraCall(context.agent);

      function run(sent: unknown, { step }: RunContext): Promise<unknown> {
        // Mastra knows by this very object that it has parsed the input, and would parse a copy's again.
        Object.assign(context as CallContext, withSteps({}, step));
        return runToEnd(original?.call(tool, sent, ...contexts)).then(mastra.check);
      }
      const output = await guard
        .run({ id, tool: name, input, group, signal, isPause: mastra.isPause }, run)
        .finally(() => groups.countResult());
      return mastra.finish(output);
    }
    return copyWith(tool, { execute, ...lettingFailuresPass(tool) });
  }

  const wrapped = named(tools).map(([name, tool]) => [name, wrap(name, tool)] as const);
  return (Array.isArray(tools) ? wrapped.map(([, tool]) => tool) : Object.fromEntries(wrapped)) as Tools;
}
