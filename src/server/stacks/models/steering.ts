import { STEPS_AFTER_BUDGET } from "../../guard/Budget.js";
import { type ChosenCall, firstTurn } from "../../guard/chosenCall.js";
import type { AgentGuard } from "../createAgentGuard.js";

/** What the guard does in the model's place: make the chosen call or, with no call, end the reply. */
export interface Move {
  call?: ChosenCall;
}

/** What the guard needs of a framework's loop. The model is the one part of it that every framework lets us wrap. */
export interface Steering {
  /** Gives the move that takes the model's place in this step, if there is one. */
  beginStep(offered: readonly { name: string }[], toolChoice?: string): Move | undefined;
  /** Notes a call that the model made, and gives the ID that it is to have. */
  addCall(id: string, tool: string): string;
}

export function createSteering(guard: AgentGuard, chosen: ChosenCall | undefined): Steering {
  const takesTurn = chosen && firstTurn(chosen.tool);
  const lastCalls: { id: string; tool: string }[] = [];
  let lastOffered: readonly { name: string }[] = [];
  let stepsSinceSpent = 0;

  /** A call with the wrong name or input never reaches the guard, and it costs all the same. */
  function wasTurnedAway({ id, tool }: (typeof lastCalls)[number]): boolean {
    const facts = guard.factsAbout(tool);
    return facts
      ? !facts.external && !guard.failures.has(id)
      : lastOffered.every(({ name }) => name !== tool);
  }

  return {
    beginStep(offered, toolChoice) {
      const calls = lastCalls.splice(0);
      for (const call of calls) if (wasTurnedAway(call)) guard.budget.countFailure();
      // A step that follows no call is the framework's second try at the same one.
      if (calls.length > 0 && guard.budget.isSpent) stepsSinceSpent++;
      lastOffered = offered;
      if (takesTurn?.(offered, toolChoice)) return { call: chosen };
      return stepsSinceSpent > STEPS_AFTER_BUDGET ? {} : undefined;
    },

    addCall(given, tool) {
      const id = guard.claimId(given);
      lastCalls.push({ id, tool });
      return id;
    },
  };
}
