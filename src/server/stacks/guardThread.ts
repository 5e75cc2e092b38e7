import { failureForModel } from "../../conversation/failureForModel.js";
import {
  type ChatMessage,
  type Checkpoint,
  isToolPart,
  type ToolFailure,
} from "../../conversation/protocol.js";
import { readThread } from "../../conversation/thread/readThread.js";
import type { ThreadToolPart } from "../../conversation/thread/replyParts.js";
import { contentText, type Stamp, type ThreadMessage } from "../../conversation/thread/thread.js";
import type { Problem } from "../../problem/problem.js";
import { compact } from "../../recovery/toView.js";
import { type AgentGuard, type AgentGuardOptions, createAgentGuard } from "./createAgentGuard.js";

/** What the model's copy of a thread needs, by the ID of the message that it follows. */
export interface Repairs {
  /** What the model must be told beside a user message. */
  notes: Map<string, string>;
  /** Results for the calls of an assistant message that never got one. */
  results: Map<string, { callId: string; tool: string; content: string }[]>;
}

/** What a stamp is for. */
interface Occasion {
  /** The tools that its message calls. */
  calls?: string[];
  /** The call whose result it is on. */
  result?: string;
  /** The stamp that it replaces. */
  over?: Stamp;
  error?: Problem;
  /** It says everything again, for a framework that does not send the metadata of results back. */
  isSummary?: boolean;
}

export interface ThreadGuard extends AgentGuard {
  repairs(): Promise<Repairs>;
  /** What the page has yet to hear. */
  stamp(occasion?: Occasion): Stamp;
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

/** The values that these keys have, on top of earlier ones, or nothing if there are none. */
function collect<Value>(
  keys: string[],
  find: (key: string) => Value | undefined,
  earlier?: Record<string, Value>,
): Record<string, Value> | undefined {
  const found = keys.map((key) => [key, find(key)]).filter(([, value]) => value);
  return found.length > 0 ? { ...earlier, ...Object.fromEntries(found) } : earlier;
}

/** The guard for one run of a thread, whose checkpoints wait for the next message that can carry them. */
export function guardThread(
  thread: ThreadMessage[],
  options: Omit<AgentGuardOptions, "messages" | "checkpoint">,
): ThreadGuard {
  const checkpoints = new Map<string, Checkpoint>();
  const unsent = new Set<string>();
  let serial = 0;
  function checkpoint(key: string, data: Checkpoint): void {
    checkpoints.set(key, data);
    unsent.add(key);
  }
  // A run that does not begin with a user message resumes a reply, and is about to run that reply's calls.
  const guard = createAgentGuard({
    ...options,
    messages: readThread(thread, { isPaused: true }),
    checkpoint,
  });

  function stamp({ calls = [], result, over, error, isSummary }: Occasion = {}): Stamp {
    const keys = isSummary ? [...checkpoints.keys()] : [...unsent];
    const results = isSummary ? [...guard.failures.keys()] : [result ?? ""];
    unsent.clear();
    serial = Math.max(serial, over?.serial ?? 0) + 1;
    return compact({
      serial,
      checkpoints: collect(keys, (key) => checkpoints.get(key), over?.checkpoints),
      tools: collect(calls, guard.factsAbout, over?.tools),
      failures: collect(results, (id) => guard.failures.get(id), over?.failures),
      error,
    });
  }

  return { ...guard, stamp, repairs: () => guard.messagesForModel().then(findRepairs) };
}
