import type { ReadContext, RuleInput } from "../context.js";
import { attempt, type Fields, isRecord } from "../values.js";

/** The answer of the first host rule that knows this input. A rule that throws does not know it. */
export function askRules(context: ReadContext | undefined, input: RuleInput): Fields | "success" | undefined {
  if (!context?.rules) return;
  for (const rule of context.rules) {
    const answer = attempt(() => rule(input));
    if (answer === "success" || isRecord(answer)) return answer;
  }
}
