import type { JSONValue, Tool, ToolExecutionOptions } from "ai";
import { failureForModel, isError } from "../../conversation/failureForModel.js";
import { isToolFailure } from "../../conversation/isToolFailure.js";
import type { ToolFacts, ToolFailure } from "../../conversation/protocol.js";
import { findProblem } from "../../read/findProblem.js";
import { asJson } from "../../recovery/input.js";
import type { RunContext } from "../../recovery/options.js";
import { copyWith } from "../copyWith.js";
import type { ChatGuard } from "../guard/createChatGuard.js";
import type { ToolFunction } from "../guard/createToolRunner.js";
import { type AnySchema, widenSchema } from "../schemas.js";
import { withSteps } from "../stepsOf.js";

type Options = ToolExecutionOptions<unknown>;
type Execute = (input: unknown, options: Options) => unknown;
type ModelOutput = Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>>;

/** Runs one call through the guard. */
type Guarded = (input: unknown, options: Options, run: ToolFunction) => Promise<unknown>;

export const SDK_TOO_OLD = 'problem-ui: the guard needs version 6.0.180 or later of the "ai" package.';

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.asyncIterator in value;

const failureOutput = (failure: ToolFailure): ModelOutput => ({
  type: isError(failure) ? "error-json" : "json",
  value: failureForModel(failure) as JSONValue,
});

/** What the SDK does for a tool that has no `toModelOutput`. */
const plainForModel = (output: unknown): ModelOutput =>
  typeof output === "string"
    ? { type: "text", value: output }
    : { type: "json", value: asJson(output) as JSONValue };

function guardExecute(execute: Execute, guarded: Guarded, onProgress?: (value: unknown) => void) {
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
    return guarded(input, options, run);
  };
}

/** Yields the tool's progress as it comes, and the guard's verdict last. */
function guardGenerator(execute: Execute, guarded: Guarded): Execute {
  return async function* (input, options) {
    const { readable, writable } = new TransformStream<unknown, unknown>();
    const writer = writable.getWriter();
    let open = true;
    // The SDK stops reading on Stop, and a tool that ignores Stop goes on yielding.
    const onProgress = (value: unknown) => open && writer.write(value).catch(() => {});
    const verdict = guardExecute(
      execute,
      guarded,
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
export function wrapTool(name: string, tool: Tool, facts: ToolFacts, guard: ChatGuard): Tool {
  const { outputSchema, toModelOutput = ({ output }) => plainForModel(output) } = tool;
  const execute = tool.execute?.bind(tool) as Execute | undefined;
  const streams = Object.prototype.toString.call(tool.execute) === "[object AsyncGeneratorFunction]";
  // The prompt grows with each step, so its length tells which calls were made side by side.
  const guarded: Guarded = (input, { toolCallId: id, messages, abortSignal: signal }, run) =>
    guard.run({ id, tool: name, input, group: messages?.length, signal }, run);

  async function forModel(call: Parameters<typeof toModelOutput>[0]): Promise<ModelOutput> {
    const { output } = call;
    if (!isToolFailure(output)) return toModelOutput(call);
    if (output.problem.notSent?.reason !== "earlier" || output.result === undefined)
      return failureOutput(output);
    // An earlier result reaches the model only in the form that the tool gives its results.
    const earlier = await toModelOutput({ ...call, output: output.result });
    return failureOutput({
      ...output,
      result: earlier.type === "json" || earlier.type === "text" ? earlier.value : undefined,
    });
  }

  return copyWith(tool, {
    metadata: { ...tool.metadata, problem: facts },
    ...(execute && { execute: streams ? guardGenerator(execute, guarded) : guardExecute(execute, guarded) }),
    ...(outputSchema && { outputSchema: widenSchema(outputSchema as AnySchema, isToolFailure) }),
    toModelOutput(call: Parameters<typeof toModelOutput>[0]) {
      // Version 5 passes the bare output, and would give the model null in place of a promise.
      if (Object(call).toolCallId === undefined) throw new Error(SDK_TOO_OLD);
      return forModel(call);
    },
  });
}
