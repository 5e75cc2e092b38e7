import { KINDS } from "../../problem/kinds.js";
import type { Effect, Problem } from "../../problem/problem.js";
import type { ReadContext } from "../../read/context.js";
import { findProblem } from "../../read/findProblem.js";
import { toProblem } from "../../read/toProblem.js";
import { failIntent } from "../failIntent.js";
import { createIntent, type Intent, problemOf } from "../intent.js";
import { hash } from "../keys.js";
import { restoreIntent } from "../restoreIntent.js";
import { type Checkpoint, type ToolFacts, type ToolFailure, type ToolPart, toolNameOf } from "./protocol.js";

export interface HistoryOptions extends Pick<ReadContext, "rules"> {
  /** What each tool does, for tools that do not come through the guard. */
  effects?: Record<string, Effect>;
  /** Tools that the page answers, and that may therefore wait for the person. */
  pageTools?: readonly string[];
}

/** One tool call as a single message tells it. */
export interface CallEntry {
  type: "call";
  id: string;
  tool: string;
  input: unknown;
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
  /** The part that shows it: its own, or its checkpoint if that alone reached the page. */
  part: number;
  output?: unknown;
  intent?: Intent;
  refused?: boolean;
}

export const contextOf = ({ tool, facts }: Pick<CallEntry, "tool" | "facts">): ReadContext => ({
  tool,
  effect: facts.effect,
  operation: facts.operation,
});

/** The AI SDK's fixed wording for a call that it turned away before `execute`. */
const NEVER_RAN = /^(\w*Error: )?(Invalid input for tool|Model tried to call unavailable tool)/;

export const neverRan = ({ errorText = "" }: ToolPart): boolean => NEVER_RAN.test(errorText);

/** What assistant-ui writes over an unfinished call, whatever that call had done. */
const CANCELLED = "User cancelled tool call by sending a new message.";

/** Named after its call's place, so that every reading of the history gives the same one. */
export const blankIntentOf = ({ messageId, part, id }: Omit<CallEntry, "type">): Intent => ({
  ...createIntent(),
  id: hash(`${messageId} ${part} ${id}`),
});

/** An intent for a failure that came with no checkpoint. */
function intentFrom(problem: Problem, effect: Effect | undefined, entry: CallEntry): Intent {
  return failIntent(blankIntentOf(entry), problem, effect);
}

function readFailed(part: ToolPart, entry: CallEntry, context: ReadContext): Intent | undefined {
  const effect = entry.facts.effect ?? (entry.guarded ? "write" : undefined);
  if (part.state === "output-available") {
    // The guard wraps every failure, so anything else that it returns is a success.
    const wrapped = entry.guarded ? (part.output as ToolFailure | null)?.problem : part.output;
    const problem = wrapped === undefined ? undefined : findProblem(part.output, context);
    return problem && intentFrom(problem, effect, entry);
  }
  const problem = toProblem(part.errorText ?? part.output, context);
  if (!neverRan(part)) return intentFrom(problem, effect, entry);
  const kind = problem.kind === "unexpected" ? "malformed_call" : problem.kind;
  const { recovery, duration } = KINDS[kind];
  return intentFrom(
    { ...problem, kind, recovery, duration, outcome: "not_started" },
    effect ?? "write",
    entry,
  );
}

function statusOf(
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
  checkpoint: Checkpoint | undefined,
  options: HistoryOptions,
): CallEntry {
  const tool = toolNameOf(part);
  const told = part.toolMetadata?.problem ?? checkpoint?.facts;
  const declared =
    options.effects && Object.hasOwn(options.effects, tool) ? options.effects[tool] : undefined;
  const { effect = declared, operation = part.title, checkable, narrowable } = told ?? {};
  const facts = { effect, operation, checkable, narrowable };
  const external = !!told?.external || !!options.pageTools?.includes(tool);
  const { toolCallId: id, input, output } = part;
  const status = statusOf(part, external);
  const entry: CallEntry = {
    type: "call",
    id,
    tool,
    input,
    facts,
    guarded: !!told && !told.external,
    status,
    ...place,
  };

  const context = Object.assign(contextOf(entry), { rules: options.rules });
  const recorded = checkpoint && restoreIntent(checkpoint.intent, context);
  if (status !== "succeeded" && status !== "failed") {
    // A checkpoint proves that the call started, whatever its part says.
    return recorded
      ? {
          ...entry,
          status: status === "cut_off" ? status : "pending",
          intent: recorded,
          refused: checkpoint?.refused,
        }
      : entry;
  }
  const failed = readFailed(part, entry, context);
  if (!failed) return Object.assign(entry, { output, intent: recorded });
  const refused = entry.guarded && (output as ToolFailure | undefined)?.refused;
  return { ...entry, status: "failed", refused, intent: recorded && problemOf(recorded) ? recorded : failed };
}
