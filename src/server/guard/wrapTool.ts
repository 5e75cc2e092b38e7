import type { JSONValue, Tool, ToolExecutionOptions } from "ai";
import { toAgentPayload } from "../../problem/toAgentPayload.js";
import { findProblem } from "../../read/findProblem.js";
import type { ToolFailure } from "../../recovery/history/protocol.js";
import type { RunContext } from "../../recovery/steps.js";
import { isToolFailure } from "../isToolFailure.js";
import { withSteps } from "../stepsOf.js";
import type { GuardedTool } from "./GuardedTool.js";
import { widenSchema } from "./widenSchema.js";

type Options = ToolExecutionOptions<unknown>;
type Execute = (input: unknown, options: Options) => unknown;
type ModelOutput = Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>>;

const REFUSED =
  "Your input was not used. These are the facts of this tool's earlier call. If that is unfinished, finish it with its own input before you start other work with this tool.";

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.asyncIterator in value;

function failureForModel({ problem, result, refused }: ToolFailure): ModelOutput {
  const payload = { ...toAgentPayload(problem), ...(refused && { refused: REFUSED }) };
  const value = (result === undefined ? payload : { problem: payload, result }) as unknown as JSONValue;
  return { type: result !== undefined || problem.outcome === "completed" ? "json" : "error-json", value };
}

/** What the SDK does for a tool that has no `toModelOutput`. */
const plainForModel = (output: unknown): ModelOutput =>
  typeof output === "string"
    ? { type: "text", value: output }
    : { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") };

function guardExecute(execute: Execute, guard: GuardedTool, onProgress?: (value: unknown) => void) {
  return (input: unknown, options: Options): Promise<unknown> => {
    async function run(sent: unknown, { step, signal }: RunContext): Promise<unknown> {
      const result = execute(sent, withSteps({ ...options, abortSignal: signal }, step));
      if (!isStream(result)) return result;
      let last: unknown;
      for await (last of result) {
        // A failure reaches the page only as a Problem, never as progress.
        if (!findProblem(last)) onProgress?.(last);
      }
      return last;
    }
    return guard.call(options.toolCallId, input, run, options.abortSignal);
  };
}

/** Yields the tool's progress as it comes, and the guard's verdict last. */
function guardGenerator(execute: Execute, guard: GuardedTool): Execute {
  return async function* (input, options) {
    const { readable, writable } = new TransformStream<unknown, unknown>();
    const writer = writable.getWriter();
    let open = true;
    // The SDK stops reading on Stop, and a tool that ignores Stop goes on yielding.
    const onProgress = (value: unknown) => open && writer.write(value).catch(() => {});
    const verdict = guardExecute(
      execute,
      guard,
      onProgress,
    )(input, options).finally(() => {
      open = false;
      writer.close().catch(() => {});
    });

    let last: unknown = verdict;
    for await (last of readable as unknown as AsyncIterable<unknown>) yield last;
    if (last !== (await verdict)) yield await verdict;
  };
}

/** The same tool, with its failures returned as structure for both the page and the model. */
export function wrapTool(tool: Tool, guard: GuardedTool): Tool {
  const { outputSchema, toModelOutput } = tool;
  const execute = tool.execute?.bind(tool) as Execute | undefined;
  const metadata = { ...tool.metadata, problem: { ...guard.facts, ...(!execute && { external: true }) } };
  if (!execute) return { ...tool, metadata };

  const streams = Object.prototype.toString.call(tool.execute) === "[object AsyncGeneratorFunction]";
  return {
    ...tool,
    metadata,
    execute: streams ? guardGenerator(execute, guard) : guardExecute(execute, guard),
    ...(outputSchema && { outputSchema: widenSchema(outputSchema as Parameters<typeof widenSchema>[0]) }),
    toModelOutput(call) {
      if (isToolFailure(call.output)) return failureForModel(call.output);
      return toModelOutput ? toModelOutput(call) : plainForModel(call.output);
    },
  } as Tool;
}
