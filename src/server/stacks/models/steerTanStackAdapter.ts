import { randomId } from "../../../recovery/keys.js";
import { copyWith } from "../../copyWith.js";
import type { ChosenCall } from "../../guard/chosenCall.js";
import type { AgUiEvent } from "../stampEvents.js";
import { StreamedCalls } from "./StreamedCalls.js";
import type { Move, Steering } from "./steering.js";

interface ChatOptions {
  tools?: { name: string }[];
  toolChoice?: string | { name: string };
  threadId?: string;
  runId?: string;
}

/** A text adapter of TanStack AI, by shape. */
interface TanStackAdapter {
  chatStream(options: ChatOptions): AsyncIterable<AgUiEvent>;
}

export const isTanStackAdapter = (model: object): model is TanStackAdapter => "chatStream" in model;

function callEvents({ id: toolCallId, tool, input }: ChosenCall): AgUiEvent[] {
  const events = [
    { type: "TOOL_CALL_START", toolCallName: tool, parentMessageId: randomId() },
    { type: "TOOL_CALL_ARGS", delta: JSON.stringify(input) },
    { type: "TOOL_CALL_END" },
  ];
  return events.map((event) => ({ ...event, toolCallId }));
}

function toEvents({ call }: Move, { threadId, runId = randomId() }: ChatOptions): AgUiEvent[] {
  const started = { type: "RUN_STARTED", threadId, runId };
  const finished = { type: "RUN_FINISHED", threadId, runId, finishReason: call ? "tool_calls" : "stop" };
  return [started, ...(call ? callEvents(call) : []), finished];
}

/** Gives the events of one step the IDs that their calls are to have. */
function createRenamer(steering: Steering): (event: AgUiEvent & { index?: number }) => AgUiEvent {
  const calls = new StreamedCalls(steering);
  const begun = new Set<string>();
  return (event) => {
    const { type, toolCallId: given, toolCallName = "", index } = event;
    if (given === undefined) return event;
    // An adapter may announce one call twice. Another call has another index.
    if (type === "TOOL_CALL_START" && !begun.has(`${index} ${given}`)) {
      begun.add(`${index} ${given}`);
      calls.begin(given, toolCallName);
    }
    const ended = type === "TOOL_CALL_END" ? calls.end(given) : undefined;
    return { ...event, toolCallId: ended ?? calls.latest(given) };
  };
}

export function steerTanStackAdapter(adapter: TanStackAdapter, steering: Steering): TanStackAdapter {
  async function* chatStream(options: ChatOptions): AsyncIterable<AgUiEvent> {
    const { tools = [], toolChoice } = options;
    const move = steering.beginStep(tools, typeof toolChoice === "object" ? toolChoice.name : toolChoice);
    if (move) return yield* toEvents(move, options);
    const withOwnId = createRenamer(steering);
    for await (const event of adapter.chatStream(options)) yield withOwnId(event);
  }
  return copyWith(adapter, { chatStream });
}
