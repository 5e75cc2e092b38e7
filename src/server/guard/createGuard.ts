import type { InferToolInput, InferToolOutput, Tool, ToolSet } from "ai";
import { toProblem } from "../../read/toProblem.js";
import { type ChatMessage, ERROR_PART, type ToolFailure } from "../../recovery/history/protocol.js";
import { report } from "../report.js";
import { GuardedTool } from "./GuardedTool.js";
import { Ledger } from "./Ledger.js";
import type { GuardOptions, ToolPolicy } from "./options.js";
import { repairMessages } from "./repairMessages.js";
import { wrapTool } from "./wrapTool.js";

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
  /** Runs a status check that the person asked for, and gives the messages to convert for the model. */
  prepareMessages(): Promise<Message[]>;
  /** Switches the tools off once the budget is spent or the person is needed. */
  prepareStep(options: Steps): { activeTools: [] } | undefined;
  /** Ends the loop after the answer that follows. */
  stopWhen(options: Steps): boolean;
  /** Logs a failure of the stream, stores it in the message, and gives the text to send. */
  onStreamError(error: unknown): string;
}

/** Makes the guard for one request. `guardedResponse` does this and all of the wiring. */
export function createGuard<Tools extends ToolSet, Message extends ChatMessage>(
  tools: Tools,
  options: GuardOptions<Tools> & { messages: readonly Message[] },
): Guard<Tools, Message> {
  const { messages, writer, effects, onError, rules } = options;
  const ledger = new Ledger(options);
  const guards = new Map<string, GuardedTool>();
  const wrapped = Object.entries(tools).map(([name, tool]) => {
    const declared = effects?.[name] as ToolPolicy["effect"] | ToolPolicy;
    const guard = new GuardedTool(
      name,
      typeof declared === "object" ? declared : { effect: declared },
      ledger,
      options,
    );
    guards.set(name, guard);
    return [name, wrapTool(tool as Tool, guard)];
  });
  let toolsAreOff = false;
  let streamError: string | undefined;

  return {
    tools: Object.fromEntries(wrapped),

    async prepareMessages() {
      const { history } = ledger;
      const last = messages.length - 1;
      const call = history.calls.findLast(({ problem }) => problem && problem === history.choices.get(last));
      if (call?.choice?.action === "check_status") {
        await guards.get(call.tool)?.recheck(call);
        if (call.problem) history.choices.set(last, call.problem);
      }
      return repairMessages(messages, history);
    },

    prepareStep({ steps }) {
      // A call with the wrong name or input never reaches a guarded tool, and it costs all the same.
      for (const { type } of steps.at(-1)?.content ?? []) if (type === "tool-error") ledger.countFailure();
      toolsAreOff = ledger.isSpent || ledger.needsPerson;
      // With `toolChoice: "none"`, a model that calls a tool anyway would fail the whole reply.
      return toolsAreOff ? { activeTools: [] } : undefined;
    },

    stopWhen: ({ steps }) => toolsAreOff || steps.length >= ledger.maxSteps,

    onStreamError(error) {
      // The SDK hands the text of an error that it has already sent to this callback again.
      if (streamError) return streamError;
      const problem = report(
        { problem: toProblem(error, { effect: "read", rules, strict: true }), error },
        onError,
      );
      writer.write({ type: ERROR_PART, id: "error", data: problem });
      streamError = JSON.stringify(problem);
      return streamError;
    },
  };
}

/** Guards AI SDK tools for one request, so that no write is done twice and every failure keeps its structure. */
export function guardTools<Tools extends ToolSet>(
  tools: Tools,
  options: GuardOptions<Tools>,
): GuardedTools<Tools> {
  return createGuard(tools, options).tools;
}
