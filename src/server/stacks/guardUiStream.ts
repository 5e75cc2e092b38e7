import { failureForModel } from "../../conversation/failureForModel.js";
import { isToolFailure } from "../../conversation/isToolFailure.js";
import { CHECKPOINT_PART, type ChatMessage, ERROR_PART, isToolPart } from "../../conversation/protocol.js";
import { reportReplyFailure } from "../report.js";
import { type AgentGuard, createAgentGuard } from "./createAgentGuard.js";
import { type Chunk, createChunkRewriter } from "./createChunkRewriter.js";
import { createRun, type Run, type RunOptions } from "./run.js";
import { type AnyTools, CallGroups, listTools, wrapTools } from "./wrapTools.js";

export interface UiStreamOptions<Tools extends AnyTools, Message> extends RunOptions<Tools> {
  /** The whole conversation, as `useChat` sent it. */
  messages: readonly Message[];
}

/** A stored message holds the page's version of each failure, and the guard's own parts. */
function forModel<Message extends ChatMessage>(message: Message): Message {
  const parts = message.parts
    .filter(({ type }) => type !== CHECKPOINT_PART && type !== ERROR_PART)
    .map((part) =>
      isToolPart(part) && isToolFailure(part.output)
        ? { ...part, output: failureForModel(part.output) }
        : part,
    );
  return { ...message, parts };
}

/**
 * Guards one run of an agent that answers with the AI SDK's UI message stream, such as Mastra's or the OpenAI
 * Agents SDK's, and gives that stream.
 */
export function guardUiStream<
  Tools extends AnyTools,
  Message extends ChatMessage,
  Part extends { type: string },
>(
  options: UiStreamOptions<Tools, Message>,
  start: (run: Run<Tools, Message>) => ReadableStream<Part> | PromiseLike<ReadableStream<Part>>,
): ReadableStream<Part> {
  const { readable, writable } = new TransformStream<object, Part>();
  const writer = writable.getWriter();
  // The run goes on to its end when the reader has gone, so that the journal hears of it.
  const send = (chunk: object) => void writer.write(chunk).catch(() => {});

  // Sent first, so that every checkpoint lands in this message.
  send({ type: "start" });
  const checkpoint = (id: string, data: unknown) => send({ type: CHECKPOINT_PART, id, data });
  const guard = createAgentGuard({ ...options, tools: listTools(options.tools), checkpoint });
  const groups = new CallGroups();
  const rewriter = createChunkRewriter(guard, groups);
  let hasFailed = false;
  // The page is told that the waiting calls of a failed run were not sent, so none may start afterwards.
  const run: AgentGuard["run"] = (call, execute) =>
    hasFailed ? Promise.reject(new Error("problem-ui: this run has failed.")) : guard.run(call, execute);

  async function reply(): Promise<void> {
    const tools = wrapTools(options.tools, { ...guard, run }, groups, options.abortSignal);
    const messages = (await guard.messagesForModel<Message>()).map(forModel);
    await guard.mark("open");

    const chunks = await start(await createRun(guard, tools, messages));
    let finish: Chunk | undefined;
    for await (const chunk of chunks as unknown as AsyncIterable<Chunk>) {
      if (chunk.type === "error") throw chunk.errorText;
      if (chunk.type === "finish") finish = chunk;
      else if (chunk.type !== "start") send(rewriter.pass(chunk));
    }
    // A run that waits for an approval ends with no `finish`, and has hidden nothing.
    if (!options.abortSignal?.aborted) await guard.mark("whole");
    if (finish) send(finish);
  }

  async function fail(error: unknown): Promise<void> {
    if (options.abortSignal?.aborted) return;
    hasFailed = true;
    rewriter.unsent().forEach(send);
    const problem = reportReplyFailure(error, options);
    send({ type: ERROR_PART, id: "error", data: problem });
    await guard.mark("whole");
    send({ type: "error", errorText: JSON.stringify(problem) });
  }

  void reply()
    .catch(fail)
    .finally(() => writer.close().catch(() => {}));
  return readable;
}
