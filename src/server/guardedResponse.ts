import {
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  type LanguageModel,
  streamText,
  type ToolSet,
  type UIMessage,
  type UIMessageStreamOptions,
  type UIMessageStreamWriter,
  uiMessageChunkSchema,
} from "ai";
import { withCheckedInput } from "./aiSdk/checkedInput.js";
import { createGuard, type GuardOptions } from "./aiSdk/createGuard.js";
import { SDK_TOO_OLD } from "./aiSdk/wrapTool.js";
import { requireChatId } from "./guard/options.js";
import { problemInstructions } from "./instructions.js";
import { problemResponse } from "./problemResponse.js";
import { reportReplyFailure } from "./report.js";
import { type AnySchema, parseWith } from "./schemas.js";

type StreamTextSettings = Omit<
  Parameters<typeof streamText>[0],
  "model" | "tools" | "messages" | "prompt" | "instructions" | "system" | "abortSignal" | "onError"
>;
type StreamOptions<Message extends UIMessage> = Parameters<typeof createUIMessageStream<Message>>[0];
type ResponseOptions = Parameters<typeof createUIMessageStreamResponse>[0];

export interface GuardedResponseOptions<Tools extends ToolSet, Message extends UIMessage = UIMessage>
  extends Omit<GuardOptions<Tools>, "writer" | "messages" | "abortSignal">,
    Pick<StreamOptions<Message>, "generateId">,
    Pick<UIMessageStreamOptions<Message>, "sendReasoning" | "sendSources" | "messageMetadata">,
    Pick<ResponseOptions, "headers" | "consumeSseStream"> {
  model: LanguageModel;
  /** Your tools, or a function that builds them from the stream's writer. */
  tools: Tools | ((writer: UIMessageStreamWriter<Message>) => Tools | PromiseLike<Tools>);
  messages: Message[];
  /** Your system prompt. `problemInstructions()` is added to it. */
  instructions?: string;
  /** Stops the reply. So does a client that goes away, unless `consumeSseStream` keeps it for later. */
  abortSignal?: AbortSignal;
  /** Anything else for `streamText`. Your `prepareStep` and `stopWhen` apply beside the guard's. */
  settings?: StreamTextSettings;
  /** Called with the whole conversation when the stream ends, for a host that stores it. */
  onEnd?: StreamOptions<Message>["onFinish"];
}

/** The SDK does not say which version it is, but an older one rejects the metadata that the page needs. */
async function requireRecentSdk(): Promise<void> {
  const chunk = { type: "tool-input-available", toolCallId: "", toolName: "", input: {}, toolMetadata: {} };
  const fits = await parseWith(uiMessageChunkSchema as AnySchema, chunk).then(Boolean, () => false);
  // Version 5 converts messages without a promise.
  if (fits && !Array.isArray(convertToModelMessages([]))) return;
  throw new Error(SDK_TOO_OLD);
}

/** When the reader goes away, the rest is still read, so that `onEnd` gets the reply as it really ended. */
function readToTheEnd<Chunk>(source: ReadableStream<Chunk>, onCancel: () => void): ReadableStream<Chunk> {
  const { readable, writable } = new TransformStream<Chunk, Chunk>();
  source.pipeTo(writable, { preventCancel: true }).catch(() => {
    onCancel();
    return source.pipeTo(new WritableStream()).catch(() => {});
  });
  return readable;
}

/** A whole chat route: guarded tools, repaired history, the budget, and failures that reach the card. */
export function guardedResponse<Tools extends ToolSet, Message extends UIMessage = UIMessage>(
  options: GuardedResponseOptions<Tools, Message>,
): Response {
  const { model, tools, messages, instructions, settings = {}, onEnd, generateId } = options;
  const { sendReasoning, sendSources, messageMetadata, headers, consumeSseStream } = options;
  if (!Array.isArray(messages)) {
    return problemResponse({ type: "about:blank", status: 400, detail: "The request has no messages." });
  }
  requireChatId(options);

  const clientGone = new AbortController();
  const abortSignal = AbortSignal.any([
    clientGone.signal,
    ...(options.abortSignal ? [options.abortSignal] : []),
  ]);
  // Until the guard exists, a failure can only be in the messages or in building the tools.
  let onStreamError = (error: unknown): string => JSON.stringify(reportReplyFailure(error, options));

  // The names used here are the ones that AI SDK 6 and 7 share.
  const stream = createUIMessageStream<Message>({
    originalMessages: messages,
    generateId,
    onFinish: onEnd,
    onError: (error) => onStreamError(error),
    async execute({ writer }) {
      // Sent first, so that every checkpoint lands in this message.
      writer.write({
        type: "start",
        messageMetadata: messageMetadata?.({ part: { type: "start" } }),
      } as never);
      await requireRecentSdk();
      const built = typeof tools === "function" ? await tools(writer) : tools;
      const guard = createGuard(built, { ...options, writer, abortSignal });
      const guarded = withCheckedInput(guard.tools as ToolSet, options.onError);
      onStreamError = guard.onStreamError;

      const result = streamText({
        ...settings,
        model,
        tools: guarded,
        system: [instructions, problemInstructions()].filter(Boolean).join("\n\n"),
        messages: await convertToModelMessages(await guard.prepareMessages(), { tools: guarded }),
        abortSignal,
        async prepareStep(step) {
          const own = await settings.prepareStep?.(step);
          const model = typeof own?.model === "object" ? own.model : step.model;
          return { ...own, ...(await guard.prepareStep({ ...step, model })) };
        },
        stopWhen: [guard.stopWhen, settings.stopWhen ?? []].flat(),
        // The guard logs it, under the card's reference.
        onError: () => {},
      });
      const chunks = result.toUIMessageStream<Message>({
        sendReasoning,
        sendSources,
        messageMetadata,
        sendStart: false,
        onError: guard.onStreamError,
        // Guarded tools never throw, which leaves only the SDK's own words about a bad call.
        redactToolErrors: false,
      });
      writer.merge(guard.watch(chunks));
    },
  });

  const body = readToTheEnd(stream, () => clientGone.abort());
  return createUIMessageStreamResponse({ stream: body, headers, consumeSseStream });
}
