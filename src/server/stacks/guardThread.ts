import { failureForModel } from "../../conversation/failureForModel.js";
import {
  type ChatMessage,
  type Checkpoint,
  isToolPart,
  type ToolFailure,
} from "../../conversation/protocol.js";
import { readThread, type ThreadToolPart } from "../../conversation/thread/readThread.js";
import { contentText, type Stamp, type ThreadMessage } from "../../conversation/thread/thread.js";
import { compact } from "../../recovery/toView.js";
import { type AgentGuard, type AgentGuardOptions, createAgentGuard } from "./createAgentGuard.js";

/** What the model's copy of a thread needs, by the ID of the message that it follows. */
export interface Repairs {
  /** What the model must be told beside a user message. */
  notes: Map<string, string>;
  /** Results for the calls of an assistant message that never got one. */
  results: Map<string, { callId: string; tool: string; content: string }[]>;
}

export interface ThreadGuard extends AgentGuard {
  repairs(): Promise<Repairs>;
  /** Everything that the page has yet to hear, for a message that makes these calls. */
  stamp(members?: Pick<Stamp, "failure" | "error"> & { calls?: string[]; over?: Stamp }): Stamp;
}

function findRepairs(messages: ChatMessage[]): Repairs {
  const repairs: Repairs = { notes: new Map(), results: new Map() };
  for (const { id = "", role, parts } of messages) {
    if (role === "user" && parts.length > 0) {
      repairs.notes.set(id, parts.map((part) => contentText([part])).join("\n"));
    }
    for (const part of parts.filter(isToolPart) as ThreadToolPart[]) {
      const { isAnswered, madeIn, toolCallId: callId, toolName: tool = "", output, errorText } = part;
      if (isAnswered || !(output ?? errorText)) continue;
      const content = errorText ?? JSON.stringify(failureForModel(output as ToolFailure));
      repairs.results.set(madeIn, [...(repairs.results.get(madeIn) ?? []), { callId, tool, content }]);
    }
  }
  return repairs;
}

/** A message's content with a note after it. */
export const withNote = (content: unknown, note: string): unknown =>
  Array.isArray(content) ? [...content, { type: "text", text: note }] : `${content}\n\n${note}`;

/** The guard for one run of a thread, whose checkpoints wait for the next message that can carry them. */
export function guardThread(
  thread: ThreadMessage[],
  options: Omit<AgentGuardOptions, "messages" | "checkpoint">,
): ThreadGuard {
  const waiting = new Map<string, Checkpoint>();
  let serial = 0;
  // A run that does not begin with a user message resumes a reply, and is about to run that reply's calls.
  const messages = readThread(thread, { isPaused: true });
  const guard = createAgentGuard({ ...options, messages, checkpoint: (key, data) => waiting.set(key, data) });

  return {
    ...guard,
    repairs: () => guard.messagesForModel().then(findRepairs),
    stamp({ calls = [], over, ...members } = {}) {
      const checkpoints = { ...over?.checkpoints, ...Object.fromEntries(waiting) };
      const tools = calls.map((name) => [name, guard.factsAbout(name)]).filter(([, facts]) => facts);
      waiting.clear();
      serial = Math.max(serial, over?.serial ?? 0) + 1;
      return compact({
        ...over,
        ...members,
        serial,
        ...(Object.keys(checkpoints).length > 0 && { checkpoints }),
        ...(tools.length > 0 && { tools: Object.fromEntries(tools) }),
      });
    },
  };
}
