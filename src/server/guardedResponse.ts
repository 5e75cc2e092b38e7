import {
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  type LanguageModel,
  streamText,
  type ToolSet,
  toUIMessageStream,
  type UIMessage,
} from "ai";
import { toProblem } from "../read/toProblem.js";
import { withCheckedInput } from "./guard/checkedInput.js";
import { createGuard } from "./guard/createGuard.js";
import type { GuardOptions } from "./guard/options.js";
import { problemInstructions } from "./instructions.js";
import { problemResponse } from "./problemResponse.js";
import { report } from "./report.js";

type StreamTextSettings = Omit<
  Parameters<typeof streamText>[0],
  "model" | "tools" | "messages" | "prompt" | "instructions" | "system" | "abortSignal" | "onError"
>;

export interface GuardedResponseOptions<Tools extends ToolSet>
  extends Omit<GuardOptions<Tools>, "writer" | "messages"> {
  model: LanguageModel;
  tools: Tools;
  messages: UIMessage[];
  /** Your system prompt. `problemInstructions()` is added to it. */
  instructions?: string;
  /** The request's signal. A client that goes away stops the tools even without it. */
  abortSignal?: AbortSignal;
  /** Anything else for `streamText`. Your `prepareStep` and `stopWhen` apply beside the guard's. */
  settings?: StreamTextSettings;
  /** Called with the whole conversation when the stream ends, for a host that stores it. */
  onEnd?: Parameters<typeof createUIMessageStream>[0]["onEnd"];
}

/** A whole chat route: guarded tools, repaired history, the budget, and failures that reach the card. */
export function guardedResponse<Tools extends ToolSet>(options: GuardedResponseOptions<Tools>): Response {
  const { model, tools, messages, instructions, abortSignal, settings = {}, onEnd } = options;
  const clientGone = new AbortController();
  // Until the guard exists, a failure can only be in the messages themselves.
  let onStreamError = (error: unknown): string =>
    JSON.stringify(
      report({ problem: toProblem(error, { effect: "read", strict: true }), error }, options.onError),
    );

  if (!Array.isArray(messages))
    return problemResponse({ type: "about:blank", status: 400, detail: "The request has no messages." });

  const stream = createUIMessageStream({
    originalMessages: messages,
    onEnd,
    onError: (error) => onStreamError(error),
    async execute({ writer }) {
      // Sent first, so that every checkpoint lands in this message.
      writer.write({ type: "start" });
      const guard = createGuard(tools, { ...options, writer });
      const guarded = withCheckedInput(guard.tools as ToolSet, options.onError);
      onStreamError = guard.onStreamError;

      const result = streamText({
        ...settings,
        model,
        tools: guarded,
        instructions: [instructions, problemInstructions()].filter(Boolean).join("\n\n"),
        messages: await convertToModelMessages(await guard.prepareMessages(), { tools: guarded }),
        abortSignal: AbortSignal.any([clientGone.signal, ...(abortSignal ? [abortSignal] : [])]),
        prepareStep: async (step) => ({
          ...(await settings.prepareStep?.(step)),
          ...guard.prepareStep(step),
        }),
        stopWhen: [guard.stopWhen, settings.stopWhen ?? []].flat(),
        // The guard logs it, under the card's reference.
        onError: () => {},
      });
      writer.merge(
        toUIMessageStream({
          stream: result.stream,
          tools: guarded,
          sendStart: false,
          onError: guard.onStreamError,
          // Guarded tools never throw, which leaves only the SDK's own words about a bad call.
          redactToolErrors: false,
        }),
      );
    },
  });

  const { readable, writable } = new TransformStream();
  stream.pipeTo(writable).catch(() => clientGone.abort());
  return createUIMessageStreamResponse({ stream: readable });
}
