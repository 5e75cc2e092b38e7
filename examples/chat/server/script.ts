import type { AgentPayload } from "problem-ui/core";
import { PREREQUISITE_CALLS, type Scenario, type ToolCall } from "../scenarios.js";

const BUDGET_SPENT = "budget_spent";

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
}

/** The rounds of calls that answer the person's last message. */
export type Plan = (situation: Situation) => ToolCall[][];

export function plannedCalls(scenario: Scenario, { turn, said, status, lastCall }: Situation): ToolCall[][] {
  if (turn === 1) return scenario.calls;
  if (!status) return scenario.correction ? [[scenario.correction.call]] : [];
  if (status.kind === "prerequisite" && !status.next.includes("skip")) return PREREQUISITE_CALLS;
  const chosen = /Acme (Ltd|GmbH)/.exec(said)?.[0];
  // The guard carries out every other choice by itself.
  return lastCall && chosen ? [[{ ...lastCall, input: { ...lastCall.input, customer: chosen } }]] : [];
}

function answer({ status, rounds, lastResult }: Situation): string {
  const result: Situation["lastResult"] = rounds > 0 ? lastResult : status;
  if (!result) return "I only follow this scenario’s script. Pick another, or connect a real model.";
  if (result.problem?.outcome === "completed") return "That was already done, so I didn’t do it again.";
  if (result.problem) return "Six suppliers charge €40 a day. I could not read the other four pages.";
  if (!result.kind)
    return result.id ? `Done. Its ID is ${result.id}.` : "One invoice is open: INV-1007, for €1,200.";

  const made = result.completed?.ids.join(", ");
  if (result.outcome === "completed")
    return `That went through${made ? ` (${made})` : ""}, so I won’t do it again.`;
  if (result.next?.includes("skip")) return "All right, I’ll leave that.";
  if (result.outcome === "unknown")
    return "I can’t tell whether that went through, so I won’t send it again yet.";
  if (result.recovery === "correct_input" && rounds === 0) return "What should the values be?";
  if (result.code === BUDGET_SPENT) return "I tried several times without luck, so I have stopped.";
  if (result.next?.includes("not sent")) return "I haven’t sent that. The card needs your decision first.";
  if (rounds === 0 && result.duration !== "permanent") return "The rest is ready to go when you are.";
  return `I couldn’t finish that.${made ? ` What I already made is kept: ${made}.` : ""}`;
}

/** What the scripted model does next: a round of calls, or its answer. */
export function nextMove(plan: Plan, situation: Situation): ToolCall[] | string {
  const isSpent = situation.rounds > 0 && situation.lastResult?.code === BUDGET_SPENT;
  const calls = isSpent ? undefined : plan(situation)[situation.rounds];
  return calls ?? answer(situation);
}
