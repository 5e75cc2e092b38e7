import type { AgentPayload } from "problem-ui/core";
import { PREREQUISITE_CALLS, type Scenario, type ToolCall } from "../scenarios.js";

/** The conversation since the person last wrote, as a model would read it from its prompt. */
export interface Situation {
  /** How many messages the person has sent. */
  turn: number;
  said: string;
  /** The status that came with a choice on a card. */
  status?: AgentPayload;
  /** How many rounds of calls the model has made since. */
  rounds: number;
  lastCall?: ToolCall;
  lastResult?: Partial<AgentPayload> & { id?: string; problem?: AgentPayload };
  toolsAreOff: boolean;
}

function plannedCalls(scenario: Scenario, { turn, said, status, lastCall }: Situation): ToolCall[][] {
  if (turn === 1) return scenario.calls;
  if (!status) return scenario.correction ? [[scenario.correction.call]] : [];
  if (status.kind === "prerequisite" && !status.next.includes("skip")) return PREREQUISITE_CALLS;
  const chosen = /Acme (Ltd|GmbH)/.exec(said)?.[0];
  if (lastCall && chosen) return [[{ ...lastCall, input: { ...lastCall.input, customer: chosen } }]];
  const mayCall = status.duration !== "permanent" && /^(not_started|partial)$/.test(status.outcome);
  return lastCall && mayCall && !status.next.includes("skip") ? [[lastCall]] : [];
}

function answer({ status, rounds, lastResult, toolsAreOff }: Situation): string {
  const result: Situation["lastResult"] = rounds > 0 ? lastResult : status;
  if (!result) return "I only follow this scenario’s script. Pick another, or connect a real model.";
  if (result.problem) return "Six suppliers charge €40 a day. I could not read the other four pages.";
  if (!result.kind)
    return result.id ? `Done. Its ID is ${result.id}.` : "One invoice is open: INV-1007, for €1,200.";

  const made = result.completed?.ids.join(", ");
  if (result.outcome === "completed")
    return `That went through${made ? ` (${made})` : ""}, so I won’t do it again.`;
  if (result.outcome === "unknown")
    return "I can’t tell whether that went through, so I won’t send it again yet.";
  if (result.next?.includes("skip")) return "All right, I’ll leave that.";
  if (result.recovery === "correct_input" && rounds === 0) return "What should the values be?";
  if (toolsAreOff && result.duration === "temporary")
    return "I tried several times without luck, so I have stopped.";
  return `I couldn’t finish that.${made ? ` What I already made is kept: ${made}.` : ""}`;
}

/** What the scripted model does next: a round of calls, or its answer. */
export function nextMove(scenario: Scenario, situation: Situation): ToolCall[] | string {
  const calls = situation.toolsAreOff ? undefined : plannedCalls(scenario, situation)[situation.rounds];
  return calls ?? answer(situation);
}
