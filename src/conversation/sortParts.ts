import {
  CHECKPOINT_PART,
  type ChatPart,
  ERROR_PART,
  type IntentCopy,
  isToolPart,
  type Reply,
  type StepCopy,
  type ToolPart,
} from "./protocol.js";

/** Where a part stands: among the message's parts, and in which of the model's steps. */
interface Placed {
  index: number;
  step: number;
}

/** The parts of an assistant message, by what they tell. */
export interface SortedParts {
  tools: (Placed & { part: ToolPart })[];
  copies: (Placed & { copy: IntentCopy })[];
  /** By the ID of their intent. */
  steps: Map<string, StepCopy[]>;
  replies: Reply[];
  /** The IDs of the calls that Mastra has suspended. */
  suspended: unknown[];
  errors: (Placed & { data: unknown })[];
  /** Something came from the model. */
  hasOutput: boolean;
}

type AnyCheckpoint = Partial<IntentCopy & StepCopy & { reply: Reply }>;

function addCheckpoint({ replies, copies, steps }: SortedParts, data: AnyCheckpoint, place: Placed): void {
  if (data.reply) replies.push(data.reply);
  else if (data.intent) copies.push({ ...place, copy: data as IntentCopy });
  else if (data.intentId && data.step) {
    if (!steps.has(data.intentId)) steps.set(data.intentId, []);
    steps.get(data.intentId)?.push(data as StepCopy);
  }
}

export function sortParts(parts: readonly ChatPart[]): SortedParts {
  const sorted: SortedParts = {
    tools: [],
    copies: [],
    steps: new Map(),
    replies: [],
    suspended: [],
    errors: [],
    hasOutput: false,
  };
  let step = 0;
  parts.forEach((part, index) => {
    const { id, data } = part as { id?: string; data?: unknown };
    if (part.type === "step-start") step++;
    else if (part.type === CHECKPOINT_PART) addCheckpoint(sorted, data ?? {}, { index, step });
    else sorted.hasOutput = true;
    if (isToolPart(part)) sorted.tools.push({ index, step, part });
    if (part.type === "data-tool-call-suspended") sorted.suspended.push(id);
    if (part.type === ERROR_PART) sorted.errors.push({ index, step, data });
  });
  return sorted;
}
