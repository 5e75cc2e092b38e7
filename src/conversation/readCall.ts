import { KINDS } from "../problem/kinds.js";
import type { Effect, Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { saysToolThrew } from "../read/detect/saysToolThrew.js";
import type { Reader } from "../read/reader.js";
import { answersForItself } from "../recovery/answersForItself.js";
import { digestInput } from "../recovery/input.js";
import type { Intent } from "../recovery/intent.js";
import { restoreIntent } from "../recovery/stored.js";
import { isToolFailure } from "./isToolFailure.js";
import { type IntentCopy, readToolName, type ToolFacts, type ToolPart } from "./protocol.js";

export interface HistoryOptions extends Pick<ReadContext, "rules"> {
  /** What each tool does, for tools that do not come through the guard. */
  effects?: Record<string, Effect | undefined>;
  /** Tools that the page answers, and that may therefore wait for the person. */
  pageTools?: readonly string[];
}

export type Reading = HistoryOptions & { reader: Reader };

/** One tool call as a single message tells it. */
export interface CallEntry {
  type: "call";
  id: string;
  tool: string;
  input: unknown;
  digest: () => string;
  facts: ToolFacts;
  /** Whether its results come from the guard, which has already weighed them. */
  guarded: boolean;
  /**
   * - `idle`: it has not been asked to run.
   * - `awaited`: the page or a later request may yet answer it.
   * - `pending`: it is running, if its message still streams.
   * - `cut_off`: it will never have a result.
   */
  status: "idle" | "awaited" | "pending" | "cut_off" | "succeeded" | "failed";
  /** Which of the message's model steps made it. */
  step: number;
  messageId: string | undefined;
  /** The part that shows it: its own, or a copy of its intent if it has none. */
  part: number;
  output?: unknown;
  /** Its own result, if that is a failure, and how that came about. */
  problem?: Problem;
  how?: "unsent" | "answered";
  /** The intent that the guard, or the page for its own tools, gave it. */
  intentId?: string;
  pageIntent?: Intent;
  pageRival?: Intent;
  refused?: boolean;
  approved?: boolean;
  /** It has no tool part. `returned` work is shown even if it never failed. */
  orphan?: "unheard" | "returned";
}

/** The frameworks' fixed wording for a call that they turned away before `execute`. */
const NEVER_RAN = [
  // The AI SDK, and so CopilotKit.
  /^(\w*Error: ){0,2}(Invalid input for tool|Model tried to call unavailable tool)/,
  // LangChain.
  /^Error: [\w-]+ is not a valid tool, try one of/,
  /^Error invoking tool '[\w-]+' with kwargs .* with error: (Error: )?Received tool input did not match/,
  // TanStack AI.
  /^(Unknown tool: |Input validation failed for tool |Failed to parse tool arguments as JSON)/,
  // Mastra.
  /^\{"name":"ToolNotFoundError"/,
];

export const neverRan = ({ errorText = "" }: Pick<ToolPart, "errorText">): boolean =>
  NEVER_RAN.some((wording) => wording.test(errorText));

/** The failure of a call that is known never to have reached its tool. */
export function asTurnedAway(problem: Problem): Problem {
  const kind = problem.kind === "unexpected" ? "malformed_call" : problem.kind;
  const { recovery, duration } = KINDS[kind];
  return { ...problem, kind, recovery, duration, outcome: "not_started" };
}

/** What assistant-ui writes over an unfinished call, whatever that call had done. */
const CANCELLED = "User cancelled tool call by sending a new message.";

function readFailure(
  part: ToolPart,
  guarded: boolean,
  context: ReadContext,
  { toProblem, findProblem }: Reader,
): Pick<CallEntry, "problem" | "how"> {
  const { state, output, errorText } = part;
  if (state === "output-error" || saysToolThrew(output)) {
    const problem = toProblem(errorText ?? output, context);
    return neverRan(part) ? { problem: asTurnedAway(problem), how: "unsent" } : { problem };
  }
  // The guard wraps every failure, so anything else that it returns is a success.
  if (guarded && !isToolFailure(output)) return {};
  if (isToolFailure(output) && (guarded || output.intent)) {
    const problem = toProblem(output.problem, context);
    const isUnsent = !problem.steps && !problem.readOnly && problem.outcome === "not_started";
    return { problem, how: problem.selfAnswered ? "answered" : isUnsent ? "unsent" : undefined };
  }
  // In code mode a script may hand on the failure of a guarded tool, which has a card of its own.
  if (isToolFailure(output) && output.problem.effectDeclared && output.problem.tool !== context.tool)
    return {};
  const problem = findProblem(output, context);
  const isAnswer = problem && answersForItself({ problem, error: output, returned: true }, context.effect);
  return { problem, how: isAnswer ? "answered" : undefined };
}

function readProgress(
  { state, preliminary, approval, errorText }: ToolPart,
  external: boolean,
): CallEntry["status"] {
  if (state === "output-error") return errorText === CANCELLED ? "cut_off" : "failed";
  if (state === "output-available") return preliminary ? "pending" : "succeeded";
  if (state === "approval-responded") return approval?.approved ? "awaited" : "idle";
  if (state === "input-available") return external ? "awaited" : "pending";
  return "idle";
}

export function readCall(
  part: ToolPart,
  place: Pick<CallEntry, "messageId" | "step" | "part">,
  copy: IntentCopy | undefined,
  { effects = {}, pageTools, rules, reader }: Reading,
): CallEntry {
  const tool = readToolName(part);
  const told = part.toolMetadata?.problem ?? copy?.facts;
  const declared = Object.hasOwn(effects, tool) ? effects[tool] : undefined;
  const { effect = declared, operation = part.title, checkable, narrowable } = told ?? {};
  const external = !!told?.external || !!pageTools?.includes(tool);
  const { toolCallId: id, input, output } = part;
  const status = readProgress(part, external);
  let digest: string | undefined;
  const entry: CallEntry = {
    type: "call",
    id,
    tool,
    input,
    ...place,
    digest: () => (digest ??= digestInput(input)),
    facts: { effect, operation, checkable, narrowable, external },
    guarded: !!told && !external,
    // A copy proves that the call started, whatever its part says.
    status: copy && (status === "idle" || status === "awaited") ? "pending" : status,
    intentId: copy?.intent.id,
    refused: copy?.refused,
    approved: !!part.approval,
  };
  if (status !== "succeeded" && status !== "failed") return entry;

  const failure = readFailure(part, entry.guarded, { tool, effect, operation, rules }, reader);
  if (!failure.problem) return Object.assign(entry, { output });
  const own = isToolFailure(output) && (entry.guarded || external) ? output : undefined;
  const restore = (stored: unknown) =>
    external ? restoreIntent(stored, { tool, effect, operation }) : undefined;
  const fromPage = { pageIntent: restore(own?.intent), pageRival: restore(own?.rival) };
  return { ...entry, ...failure, ...fromPage, status: "failed", refused: entry.refused || own?.refused };
}
