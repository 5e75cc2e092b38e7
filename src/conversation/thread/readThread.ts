import { parseJson } from "../../read/parse/parseBody.js";
import { attempt } from "../../read/values.js";
import { type Memo, noMemo } from "../createMemo.js";
import {
  CHECKPOINT_PART,
  type ChatMessage,
  type ChatPart,
  type Checkpoint,
  ERROR_PART,
  type ToolFailure,
  type ToolPart,
} from "../protocol.js";
import type { Stamp, ThreadCall, ThreadMessage } from "./thread.js";

type Result = Extract<ThreadMessage, { role: "tool" }>;
type CheckpointPart = ChatPart & { data: Checkpoint; serial: number };

/** A call's part, which remembers where in the thread it came from. */
export interface ThreadToolPart extends ToolPart {
  madeIn: string;
  isAnswered: boolean;
}

/** How the last reply stands, where the framework has said so. */
export interface Ending {
  /** It waits for the page or the person, so its calls without a result have not been run. */
  isPaused?: boolean;
  /** The server ended it with this error, so nothing of it went unheard. */
  error?: unknown;
}

const parseInput = (input: unknown): unknown =>
  typeof input === "string" ? (attempt(() => JSON.parse(input)) ?? {}) : input;

/** What TanStack AI and LangChain give as the result of a call that the person did not approve. */
const DECLINED = /^(?:\{"error":")?User (?:declined tool execution|rejected the tool call for )/;

function resultMembers({ content, failed }: Result): Partial<ToolPart> {
  if (DECLINED.test(content)) return { state: "output-denied" };
  if (failed) return { state: "output-error", errorText: content };
  return { state: "output-available", output: parseJson(content) ?? content };
}

/** Everything that came back after one user message, as the parts of a single message. */
function replyParts(messages: ThreadMessage[], memo: Memo, { isPaused, error }: Ending): ChatPart[] {
  const parts: (ChatPart & { data?: unknown })[] = [];
  const checkpoints = new Map<string, CheckpointPart>();
  const failures = new Map<ThreadToolPart | string, ToolFailure>();
  const calls = new Map<string, ThreadToolPart>();

  // Some frameworks copy every message for each token, so values are kept by their place in the reply.
  function addStamp(given: Stamp | undefined, owner: string): void {
    if (!given) return;
    const stamp = memo(`stamp ${owner}`, [given.serial], () => given);
    for (const [key, data] of Object.entries(stamp.checkpoints ?? {})) {
      const part = { type: CHECKPOINT_PART, data, serial: stamp.serial };
      const earlier = checkpoints.get(key);
      if (earlier && earlier.serial < part.serial) Object.assign(earlier, part);
      if (earlier) continue;
      checkpoints.set(key, part);
      parts.push(part);
    }
    for (const [id, failure] of Object.entries(stamp.failures ?? {})) {
      // A later call may get the same ID. Only a summary comes before its call.
      const call = calls.get(id) ?? id;
      if (!failures.has(call)) failures.set(call, failure);
    }
    if (stamp.error) parts.push({ type: ERROR_PART, data: stamp.error });
  }

  function addCall({ id, tool, input, stamp }: ThreadCall, madeIn: string, messageStamp?: Stamp): void {
    const { tools = {} } = stamp ?? messageStamp ?? {};
    const part: ThreadToolPart = {
      type: "dynamic-tool",
      toolCallId: id,
      toolName: tool,
      state: isPaused ? "approval-requested" : "input-available",
      input: memo(`input ${madeIn} ${id}`, [input], () => parseInput(input)),
      toolMetadata: Object.hasOwn(tools, tool) ? { problem: tools[tool] } : undefined,
      madeIn,
      isAnswered: false,
    };
    parts.push(part);
    calls.set(id, part);
    addStamp(stamp, `${madeIn} ${id}`);
  }

  for (const message of messages) {
    if (message.role === "assistant") {
      parts.push({ type: "step-start" });
      if (message.hasText) parts.push({ type: "text" });
      addStamp(message.stamp, message.id);
      for (const call of message.calls) addCall(call, message.id, message.stamp);
    }
    const call = message.role === "tool" && calls.get(message.callId);
    if (!call) continue;
    const owner = `result ${call.madeIn} ${call.toolCallId}`;
    const sources = [message.content, message.failed];
    Object.assign(
      call,
      { isAnswered: true },
      memo(owner, sources, () => resultMembers(message)),
    );
    addStamp(message.stamp, owner);
  }

  for (const [call, output] of failures) {
    const part = typeof call === "string" ? calls.get(call) : call;
    Object.assign(part ?? {}, { state: "output-available", output, errorText: undefined });
  }
  const mark = [...checkpoints.values()].findLast(({ data }) => "reply" in Object(data))?.data;
  if (mark && "reply" in mark && (isPaused || error)) {
    const data = memo("ending", [mark], () => ({ reply: { ...mark.reply, state: "whole" } }));
    parts.push({ type: CHECKPOINT_PART, data });
  }
  if (error && !parts.some(({ type }) => type === ERROR_PART)) parts.push({ type: ERROR_PART, data: error });
  return parts;
}

/** A thread as the messages that `readMessage` takes. */
export function readThread(thread: readonly ThreadMessage[], ending: Ending, memo = noMemo): ChatMessage[] {
  const turns: { user?: ThreadMessage & { role: "user" }; reply: ThreadMessage[] }[] = [{ reply: [] }];
  for (const message of thread) {
    if (message.role === "user") turns.push({ user: message, reply: [] });
    else turns.at(-1)?.reply.push(message);
  }

  return turns.flatMap(({ user, reply }, index) => {
    const messages: ChatMessage[] = [];
    if (user) messages.push({ id: user.id, role: "user", metadata: { problem: user.choice }, parts: [] });
    // Named after the question, since page and server may split a reply into different messages.
    const id = `reply to ${user?.id || index}`;
    const inReply: Memo = (key, sources, make) => memo(`${id} ${key}`, sources, make);
    const parts = replyParts(reply, inReply, index === turns.length - 1 ? ending : {});
    if (parts.length > 0) messages.push({ id, role: "assistant", parts });
    return messages;
  });
}
