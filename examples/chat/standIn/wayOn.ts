import { en } from "problem-ui/locales/en";
import { hasFailed, type Result, wasSkipped } from "./transcript.js";

export const BUDGET_SPENT = "budget_spent";

const NEEDS_A_PRESS = "Only the card’s buttons can decide this.";

/** How to answer the guard's question about a call that it kept back, if it asked one. */
export function howToAnswer({ next = "" }: Result): string | undefined {
  if (next.includes("an equal one ran earlier"))
    return `${NEEDS_A_PRESS} Press “${en["action.repeat"]}” if you want it twice, or else “${en["action.dontSend"]}”.`;
  if (next.includes("earlier work with changes"))
    return `${NEEDS_A_PRESS} Press “${en["action.start_new"]}” if this is new work, or else one of its other answers.`;
}

/** What the person can do about a failure. A card with no work on it folds at the next message, so this names words too. */
export function wayOn(result: Result): string | undefined {
  if (!hasFailed(result) || wasSkipped(result) || result.code === BUDGET_SPENT) return;
  const { kind, outcome, recovery, duration, retryAt, untrusted } = result;
  const choices = untrusted?.choices?.map(({ value }) => `“${value}”`);
  if (choices) return `Which do you mean: ${choices.join(" or ")}?`;
  if (outcome === "unknown") return "Use the card to find out.";
  if (untrusted?.prerequisite?.tool) return `Say “${en["action.do_prerequisite"]}”, and I will.`;
  if (kind === "invalid_input" || kind === "not_found") return "Tell me what the values should be.";
  if (duration === "temporary")
    return `${retryAt ? "Once the wait is over, you" : "You"} can say “Try again”.`;
  if (recovery === "permission" || kind === "tool_unavailable")
    return "Trying again won’t help until you have dealt with what the card says.";
  return howToAnswer(result);
}
