import { type AgUiMessage, fromAgUi } from "../../conversation/thread/agUi.js";
import { ProblemError } from "../../problem/ProblemError.js";
import { reportReplyFailure } from "../report.js";
import { guardThread, type Repairs, withNote } from "./guardThread.js";
import { createRun, type Run, type RunOptions } from "./run.js";
import { createStamper } from "./stampEvents.js";
import { type AnyTools, CallGroups, listTools, wrapTools } from "./wrapTools.js";

export interface AgUiOptions<Tools extends AnyTools, Message> extends RunOptions<Tools> {
  /** The run's input. Its `tools` are those that the page answers. */
  input: { messages: readonly Message[]; tools?: readonly { name: string }[] };
}

function withoutStamp<Stamped extends { metadata?: unknown }>(stamped: Stamped): Stamped {
  const { problem, ...metadata } = (stamped.metadata ?? {}) as { problem?: unknown };
  return problem ? { ...stamped, metadata } : stamped;
}

function repair(given: AgUiMessage, { notes, results }: Repairs): AgUiMessage[] {
  const { id = "", role, content, toolCalls } = given;
  const isPlaceholder = role === "tool" && fromAgUi(given).length === 0;
  if (isPlaceholder || (role === "assistant" && !content && !toolCalls?.length)) return [];
  const note = notes.get(id);
  const message = {
    ...withoutStamp(given),
    ...(toolCalls && { toolCalls: toolCalls.map(withoutStamp) }),
    ...(note && { content: withNote(content, note) }),
  };
  const added = results.get(id) ?? [];
  return [
    message,
    ...added.map(({ callId, content }) => ({
      id: `${callId}-result`,
      role: "tool",
      toolCallId: callId,
      content,
    })),
  ];
}

/** Guards one run of an agent that speaks AG-UI, such as CopilotKit's or TanStack AI's, and gives its events. */
export async function* guardAgUi<
  Tools extends AnyTools,
  Message extends object,
  Event extends { type: string },
>(
  options: AgUiOptions<Tools, Message>,
  start: (run: Run<Tools, Message>) => AsyncIterable<Event> | PromiseLike<AsyncIterable<Event>>,
): AsyncGenerator<Event> {
  const { input, tools, abortSignal } = options;
  const given = input.messages as readonly object[] as AgUiMessage[];
  const pageTools = (input.tools ?? []).map(({ name }) => ({ name, external: true }));
  const guard = guardThread(given.flatMap(fromAgUi), {
    ...options,
    tools: [...pageTools, ...listTools(tools)],
  });
  const repairs = await guard.repairs();
  await guard.mark("open");

  const groups = new CallGroups();
  const messages = given.flatMap((message) => repair(message, repairs)) as object[] as Message[];
  const run = await createRun(guard, wrapTools(tools, guard, groups, abortSignal), messages);
  const stamper = createStamper(guard, groups);
  try {
    for await (const event of await start(run)) {
      if (event.type === "RUN_ERROR") throw event;
      yield* stamper.pass(event) as Event[];
    }
    yield* (abortSignal?.aborted ? stamper.release() : await stamper.close()) as Event[];
  } catch (error) {
    if (abortSignal?.aborted) return;
    const problem = reportReplyFailure(error, options);
    yield* (await stamper.close(problem)) as Event[];
    throw new ProblemError(problem);
  }
}
