import type { InferToolInput, InferToolOutput, LanguageModel, Tool, ToolSet } from "ai";
import {
  CHECKPOINT_PART,
  type ChatMessage,
  ERROR_PART,
  type ToolFailure,
} from "../../conversation/protocol.js";
import { neverRan } from "../../conversation/readCall.js";
import type { Effect } from "../../problem/problem.js";
import { STEPS_AFTER_BUDGET } from "../guard/Budget.js";
import { createChatGuard } from "../guard/createChatGuard.js";
import { type ChatOptions, describeTool, factsAbout, type ToolPolicy } from "../guard/options.js";
import { reportReplyFailure } from "../report.js";
import { choiceModel } from "./choiceModel.js";
import { wrapTool } from "./wrapTool.js";

export interface GuardOptions<Tools extends ToolSet> extends ChatOptions {
  /** The UI message stream's writer, for checkpoints. Its messages may have any type. */
  writer: { write(part: never): void };
  /** What each tool does. One that is left out may have done anything whenever it fails. */
  effects?: { [Name in keyof Tools]?: Effect | ToolPolicy<InferToolInput<Tools[Name]>> };
  /** The request's signal. It ends any wait for another request's write. */
  abortSignal?: AbortSignal;
}

type ContextOf<T> = T extends Tool<infer _Input, infer _Output, infer Context> ? Context : never;

/** The same tools, each of which may now return a `ToolFailure`. */
export type GuardedTools<Tools extends ToolSet> = {
  [Name in keyof Tools]: Tools[Name] extends { execute: unknown }
    ? Guarded<
        Tool<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]> | ToolFailure, ContextOf<Tools[Name]>>
      >
    : Tools[Name];
};
type Guarded<T extends { execute?: unknown }> = T & { execute: NonNullable<T["execute"]> };

interface Steps {
  steps: readonly { content: readonly { type: string }[] }[];
}

/** Everything that one request needs, for a route that does its own wiring. */
export interface Guard<Tools extends ToolSet, Message> {
  tools: GuardedTools<Tools>;
  /** Applies the person's choice, and gives the messages to convert for the model. */
  prepareMessages(): Promise<Message[]>;
  /** Makes the call that the person chose, as the first step. Spread it after your own settings for a step. */
  prepareStep(options: Steps & { model: LanguageModel }): Promise<{ model: LanguageModel } | undefined>;
  /** Ends the loop once the budget is spent and the model has had its chance to answer. */
  stopWhen(options: Steps): boolean;
  /** Logs a failure of the stream, stores it in the message, and gives the text to send. */
  onStreamError(error: unknown): string;
  /** Passes the UI message stream on, and marks its end, so that the page can tell when it was cut. */
  watch<Chunk extends { type: string }>(stream: ReadableStream<Chunk>): ReadableStream<Chunk>;
}

/** Makes the guard for one request. `guardedResponse` does this and all of the wiring. */
export function createGuard<Tools extends ToolSet, Message extends ChatMessage>(
  tools: Tools,
  options: GuardOptions<Tools> & { messages: readonly Message[] },
): Guard<Tools, Message> {
  const { writer, effects = {}, abortSignal } = options;
  const write = (part: object) => writer.write(part as never);
  const entries = Object.entries(tools as Record<string, Tool>);
  const declared = new Map(Object.entries(effects as Record<string, Effect | ToolPolicy>));
  const described = Object.fromEntries(
    entries.map(([name, tool]) => [name, describeTool(declared.get(name), tool.inputSchema, !tool.execute)]),
  );
  const checkpoint = (id: string, data: unknown) => write({ type: CHECKPOINT_PART, id, data });
  const guard = createChatGuard({ ...options, tools: described, checkpoint }, abortSignal);
  let stepsSinceSpent = 0;
  let streamError: string | undefined;

  function onStreamError(error: unknown): string {
    // Older versions of the SDK also come here for their own words about a call that they turned away.
    const text = error instanceof Error ? error.message : String(error);
    if (neverRan({ errorText: text })) return text;
    // The SDK hands the text of an error that it has already sent to this callback again.
    if (streamError) return streamError;
    const problem = reportReplyFailure(error, options);
    write({ type: ERROR_PART, id: "error", data: problem });
    streamError = JSON.stringify(problem);
    return streamError;
  }

  return {
    tools: Object.fromEntries(
      entries.map(([name, tool]) => [name, wrapTool(name, tool, factsAbout(described[name]), guard)]),
    ) as GuardedTools<Tools>,
    prepareMessages: guard.messagesForModel,
    onStreamError,

    async prepareStep({ steps, model }) {
      // A call with the wrong name or input never reaches a guarded tool, and it costs all the same.
      for (const { type } of steps.at(-1)?.content ?? [])
        if (type === "tool-error") guard.budget.countFailure();
      if (guard.budget.isSpent) stepsSinceSpent++;
      const { call } = await guard.opened;
      if (call && steps.length === 0 && typeof model !== "string") return { model: choiceModel(model, call) };
    },

    stopWhen: () => stepsSinceSpent >= STEPS_AFTER_BUDGET,

    watch: (stream) =>
      stream.pipeThrough(
        new TransformStream({
          start: () => guard.mark("open"),
          async transform(chunk, controller) {
            // The SDK ends a reply that ran out of time as if the person had stopped it.
            const reason = chunk.type === "abort" && "reason" in chunk ? String(chunk.reason) : "";
            if (/timeout/i.test(reason)) onStreamError(new DOMException(reason, "TimeoutError"));
            if (chunk.type === "finish" || chunk.type === "error") await guard.mark("whole");
            controller.enqueue(chunk);
          },
        }),
      ),
  };
}

/** Guards AI SDK tools for one request, so that no write is done twice and every failure keeps its structure. */
export function guardTools<Tools extends ToolSet>(
  tools: Tools,
  options: GuardOptions<Tools>,
): GuardedTools<Tools> {
  return createGuard(tools, options).tools;
}
