import { parseJson } from "../../read/parse/parseBody.js";
import { attempt } from "../../read/values.js";
import type { Memo } from "../createMemo.js";
import {
  CHECKPOINT_PART,
  type ChatPart,
  type Checkpoint,
  ERROR_PART,
  type ToolFailure,
  type ToolPart,
} from "../protocol.js";
import type { Stamp, ThreadCall, ThreadMessage } from "./thread.js";

type Answer = Extract<ThreadMessage, { role: "assistant" }>;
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

/** Stands for the name of a tool whose result is all that the thread has. */
export const UNKNOWN_TOOL = "tool call";

const parseInput = (input: unknown): unknown =>
  typeof input === "string" ? (attempt(() => JSON.parse(input)) ?? {}) : input;

/** What TanStack AI and LangChain give as the result of a call that the person did not approve. */
const DECLINED = /^(?:\{"error":")?User (?:declined tool execution|rejected the tool call for )/;

function resultMembers({ content, failed, declined }: Result): Partial<ToolPart> {
  if (declined || DECLINED.test(content)) return { state: "output-denied" };
  if (failed) return { state: "output-error", errorText: content };
  return { state: "output-available", output: parseJson(content) ?? content };
}

/** A reply's parts as they are gathered. */
interface Draft {
  parts: (ChatPart & { data?: unknown })[];
  checkpoints: Map<string, CheckpointPart>;
  /** By ID, the calls of the latest message that used it. */
  calls: Map<string, ThreadToolPart[]>;
  /** How many calls and results there have been. */
  count: number;
  /** By call, or by its ID where a summary comes before the call. */
  failures: Map<ThreadToolPart | string, ToolFailure>;
  /** Some frameworks copy every message for each token, so values are kept by their place in the reply. */
  memo: Memo;
}

function addCheckpoint({ parts, checkpoints }: Draft, key: string, part: CheckpointPart): void {
  const earlier = checkpoints.get(key);
  if (!earlier) {
    checkpoints.set(key, part);
    parts.push(part);
  } else if (earlier.serial < part.serial) Object.assign(earlier, part);
}

/** The call that the latest result with this ID went to, or else the first that waits for one. */
function lastAnswered({ calls }: Draft, id: string): ThreadToolPart | undefined {
  return calls.get(id)?.findLast(({ isAnswered }) => isAnswered) ?? calls.get(id)?.[0];
}

function addStamp(draft: Draft, given: Stamp | undefined, owner: string): void {
  if (!given) return;
  const { serial, checkpoints, failures, error } = draft.memo(`stamp ${owner}`, [given.serial], () => given);
  for (const [key, data] of Object.entries(checkpoints ?? {}))
    addCheckpoint(draft, key, { type: CHECKPOINT_PART, data, serial });
  for (const [id, failure] of Object.entries(failures ?? {})) {
    const call = lastAnswered(draft, id) ?? id;
    if (!draft.failures.has(call)) draft.failures.set(call, failure);
  }
  if (error) draft.parts.push({ type: ERROR_PART, data: error });
}

function addCall(draft: Draft, { id, tool, input, stamp }: ThreadCall, message: Answer, state: string): void {
  const { tools = {} } = stamp ?? message.stamp ?? {};
  const owner = `call ${draft.count++} ${message.id} ${id}`;
  const part: ThreadToolPart = {
    type: "dynamic-tool",
    toolCallId: id,
    toolName: tool,
    state,
    input: draft.memo(owner, [input], () => parseInput(input)),
    toolMetadata: Object.hasOwn(tools, tool) ? { problem: tools[tool] } : undefined,
    madeIn: message.id,
    isAnswered: false,
  };
  draft.parts.push(part);
  const beside = draft.calls.get(id)?.filter(({ madeIn }) => madeIn === message.id) ?? [];
  draft.calls.set(id, [...beside, part]);
  addStamp(draft, stamp, owner);
}

function addAnswer(draft: Draft, message: Answer, { isPaused }: Ending): void {
  draft.parts.push({ type: "step-start" });
  if (message.hasText) draft.parts.push({ type: "text" });
  addStamp(draft, message.stamp, message.id);
  const state = isPaused ? "approval-requested" : "input-available";
  for (const call of message.calls) addCall(draft, call, message, state);
}

/** A part for a result whose call the framework has lost, so that a failure still gets its card. */
function addStray({ parts }: Draft, toolCallId: string): ThreadToolPart {
  const call = { toolCallId, toolName: UNKNOWN_TOOL, state: "", input: undefined, madeIn: "" };
  const part = { type: "dynamic-tool", ...call, isAnswered: true };
  parts.push(part);
  return part;
}

/** Calls that share an ID get their results in order. Where there are too many results, the last is the call's. */
function findOwner(draft: Draft, callId: string): ThreadToolPart {
  const calls = draft.calls.get(callId) ?? [];
  const call = calls.find(({ isAnswered }) => !isAnswered) ?? calls.at(-1);
  if (call?.isAnswered) {
    const { state, output, errorText } = call;
    Object.assign(addStray(draft, callId), { state, output, errorText });
    Object.assign(call, { output: undefined, errorText: undefined });
  }
  return call ?? addStray(draft, callId);
}

function addResult(draft: Draft, result: Result): void {
  // The guard itself brings back work whose call has gone.
  if (result.stamp && !draft.calls.has(result.callId)) return;
  const call = findOwner(draft, result.callId);
  const owner = `result ${draft.count++} ${call.madeIn} ${result.callId}`;
  const members = draft.memo(owner, [result.content, result.failed, result.declined], () =>
    resultMembers(result),
  );
  Object.assign(call, members, { isAnswered: true });
  addStamp(draft, result.stamp, owner);
}

/** A result holds the model's version of a failure, and the page needs the whole of it. */
function restoreFailures(draft: Draft): void {
  for (const [call, output] of draft.failures) {
    const part = typeof call === "string" ? lastAnswered(draft, call) : call;
    if (part) Object.assign(part, { state: "output-available", output, errorText: undefined });
  }
}

function addEnding({ parts, checkpoints, memo }: Draft, { isPaused, error }: Ending): void {
  const mark = [...checkpoints.values()].findLast(({ data }) => "reply" in Object(data))?.data;
  if (mark && "reply" in mark && (isPaused || error)) {
    const data = memo("ending", [mark], () => ({ reply: { ...mark.reply, state: "whole" } }));
    parts.push({ type: CHECKPOINT_PART, data });
  }
  if (error && !parts.some(({ type }) => type === ERROR_PART)) parts.push({ type: ERROR_PART, data: error });
}

/** Everything that came back after one user message, as the parts of a single message. */
export function replyParts(messages: ThreadMessage[], memo: Memo, ending: Ending): ChatPart[] {
  const draft: Draft = {
    parts: [],
    checkpoints: new Map(),
    calls: new Map(),
    failures: new Map(),
    count: 0,
    memo,
  };
  for (const message of messages) {
    if (message.role === "assistant") addAnswer(draft, message, ending);
    if (message.role === "tool") addResult(draft, message);
  }
  restoreFailures(draft);
  addEnding(draft, ending);
  return draft.parts;
}
