import { type AgUiMessage, fromAgUi } from "../../conversation/thread/agUi.js";
import type { Stamp } from "../../conversation/thread/thread.js";
import { ProblemError } from "../../problem/ProblemError.js";
import { randomId } from "../../recovery/keys.js";
import type { ChosenCall } from "../guard/chosenCall.js";
import { reportReplyFailure } from "../report.js";
import { guardThread, type Repairs, type ThreadGuard, withNote } from "./guardThread.js";
import { createRun, type Run, type RunOptions } from "./run.js";
import { type AnyTools, CallGroups, listTools, wrapTools } from "./wrapTools.js";

export interface AgUiOptions<Tools extends AnyTools, Message> extends RunOptions<Tools> {
  /** The run's input. Its `tools` are those that the page answers. */
  input: { messages: readonly Message[]; tools?: readonly { name: string }[] };
}

export interface AgUiRun<Tools, Message> extends Run<Tools, Message> {
  /** `chosen` as a message, for a framework that begins by running the calls that have no result. */
  pending: Message[];
}

interface AgUiEvent {
  type: string;
  messageId?: string;
  toolCallId?: string;
  toolCallName?: string;
  metadata?: object;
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

const toPending = ({ id, tool, input }: ChosenCall) => ({
  id: randomId(),
  role: "assistant",
  content: "",
  toolCalls: [{ id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } }],
});

/** The events of a call that the framework took for one that the page has already. */
function announce({ id: toolCallId, tool, input }: ChosenCall): AgUiEvent[] {
  const events = [
    { type: "TOOL_CALL_START", toolCallName: tool, parentMessageId: randomId() },
    { type: "TOOL_CALL_ARGS", delta: JSON.stringify(input) },
    { type: "TOOL_CALL_END" },
  ];
  return events.map((event) => ({ ...event, toolCallId }));
}

/** Puts the guard's stamps on a run's events. The last one says that the reply is whole. */
function createStamper(guard: ThreadGuard, groups: CallGroups) {
  const textStamps = new Map<string | undefined, Stamp>();
  const withStamp = (event: AgUiEvent, problem: Stamp) => ({
    ...event,
    metadata: { ...event.metadata, problem },
  });

  // A message has one stamp, so a later one must hold the earlier.
  function stampText(event: AgUiEvent, error?: Stamp["error"]): AgUiEvent {
    const stamp = guard.stamp({ error, over: textStamps.get(event.messageId) });
    textStamps.set(event.messageId, stamp);
    return withStamp(event, stamp);
  }

  return {
    stamp(event: AgUiEvent): AgUiEvent {
      const { type, toolCallId = "", toolCallName } = event;
      if (type === "TEXT_MESSAGE_START") return stampText(event);
      if (type === "TOOL_CALL_RESULT") {
        return withStamp(event, guard.stamp({ failure: guard.failures.get(toolCallId) }));
      }
      if (!toolCallName || (type !== "TOOL_CALL_START" && type !== "TOOL_CALL_CHUNK")) return event;
      groups.groupOf(toolCallId);
      return withStamp(event, guard.stamp({ calls: [toolCallName] }));
    },

    /** The last stamp rides on the end of the last text, or else on a message with no text. */
    async close(held: AgUiEvent[], error?: Stamp["error"]): Promise<AgUiEvent[]> {
      await guard.mark("whole");
      const [first, ...rest] = held;
      if (first?.type === "TEXT_MESSAGE_END") return [stampText(first, error), ...rest];
      const messageId = randomId();
      const start = { type: "TEXT_MESSAGE_START", messageId, role: "assistant" };
      return [start, stampText({ type: "TEXT_MESSAGE_END", messageId }, error), ...held];
    },
  };
}

/** Events that may be a run's last. They wait until the next one shows whether they were. */
const MAY_END = new Set(["TEXT_MESSAGE_END", "STEP_FINISHED", "RUN_FINISHED"]);

/** Guards one run of an agent that speaks AG-UI, such as CopilotKit's or TanStack AI's, and gives its events. */
export async function* guardAgUi<
  Tools extends AnyTools,
  Message extends object,
  Event extends { type: string },
>(
  options: AgUiOptions<Tools, Message>,
  start: (run: AgUiRun<Tools, Message>) => AsyncIterable<Event> | PromiseLike<AsyncIterable<Event>>,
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
  const { stamp, close } = createStamper(guard, groups);
  const messages = given.flatMap((message) => repair(message, repairs)) as object[] as Message[];
  const run = createRun(wrapTools(tools, guard, groups, abortSignal), messages, (await guard.opened).call);
  const pending = (run.chosen ? [toPending(run.chosen)] : []) as object[] as Message[];
  const held: AgUiEvent[] = [];
  let unannounced = run.chosen;
  try {
    for await (const event of await start({ ...run, pending })) {
      if (event.type === "RUN_ERROR") throw event;
      if (event.type === "TEXT_MESSAGE_END" || !MAY_END.has(event.type)) yield* held.splice(0) as Event[];
      if (unannounced && (event as AgUiEvent).toolCallId === unannounced.id) {
        if (event.type === "TOOL_CALL_RESULT") yield* announce(unannounced).map(stamp) as Event[];
        unannounced = undefined;
      }
      if (MAY_END.has(event.type)) held.push(event);
      else yield stamp(event) as Event;
    }
    yield* (abortSignal?.aborted ? held : await close(held)) as Event[];
  } catch (error) {
    if (abortSignal?.aborted) return;
    const problem = reportReplyFailure(error, options);
    yield* (await close(
      held.filter(({ type }) => type !== "RUN_FINISHED"),
      problem,
    )) as Event[];
    throw new ProblemError(problem);
  }
}
