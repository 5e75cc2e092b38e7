import type { Stamp } from "../../conversation/thread/thread.js";
import type { Problem } from "../../problem/problem.js";
import { randomId } from "../../recovery/keys.js";
import type { ThreadGuard } from "./guardThread.js";
import type { CallGroups } from "./wrapTools.js";

export interface AgUiEvent {
  type: string;
  messageId?: string;
  toolCallId?: string;
  toolCallName?: string;
  metadata?: object;
}

/** Puts the guard's stamps on the events of one run. */
export interface Stamper {
  /** The events that can go to the page now that this one has come. */
  pass(event: AgUiEvent): AgUiEvent[];
  /** The last events, which say that the reply is whole. */
  close(error?: Problem): Promise<AgUiEvent[]>;
  /** The events that were held back, for a reply that was stopped. */
  release(): AgUiEvent[];
}

/** Events that may be a run's last. They wait until the next one shows whether they were. */
const MAY_END = new Set(["TEXT_MESSAGE_END", "STEP_FINISHED", "RUN_FINISHED"]);

const withStamp = (event: AgUiEvent, problem: Stamp): AgUiEvent => ({
  ...event,
  metadata: { ...event.metadata, problem },
});

export function createStamper(guard: ThreadGuard, groups: CallGroups): Stamper {
  const held: AgUiEvent[] = [];
  const announced = new Set<string>();
  // A message has one stamp, so a later one must hold the earlier.
  const textStamps = new Map<string | undefined, Stamp>();
  const release = () => held.splice(0);

  function stamp(event: AgUiEvent): AgUiEvent {
    const { type, messageId, toolCallId = "", toolCallName } = event;
    if (type === "TEXT_MESSAGE_START") {
      const textStamp = guard.stamp({ over: textStamps.get(messageId) });
      textStamps.set(messageId, textStamp);
      return withStamp(event, textStamp);
    }
    if (type === "TOOL_CALL_RESULT") return withStamp(event, guard.stamp({ result: toolCallId }));
    if (!toolCallName || announced.has(toolCallId)) return event;
    announced.add(toolCallId);
    groups.assignGroup(toolCallId);
    return withStamp(event, guard.stamp({ calls: [toolCallName] }));
  }

  return {
    release,
    pass(event) {
      if (!MAY_END.has(event.type)) return [...release(), stamp(event)];
      const earlier = event.type === "TEXT_MESSAGE_END" ? release() : [];
      held.push(event);
      return earlier;
    },

    async close(error) {
      await guard.mark("whole");
      const summary = guard.stamp({ isSummary: true, error });
      const last = release().filter(({ type }) => !error || type !== "RUN_FINISHED");
      if (last[0]?.type === "TEXT_MESSAGE_END") return last.with(0, withStamp(last[0], summary));
      // With no text to ride on, it gets a message that has none.
      const messageId = randomId();
      const start = { type: "TEXT_MESSAGE_START", messageId, role: "assistant" };
      return [start, withStamp({ type: "TEXT_MESSAGE_END", messageId }, summary), ...last];
    },
  };
}
