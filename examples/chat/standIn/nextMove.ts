import { HABITS, type HabitName } from "./habits.js";
import { type Plan, planFor } from "./plan.js";
import { reportResult } from "./report.js";
import { hasFailed, type Turn } from "./transcript.js";
import { BUDGET_SPENT } from "./wayOn.js";

/** One step of a reply: some words, and calls to make side by side. Without calls, the reply ends. */
export function nextMove(turns: Turn[], habit?: HabitName): Plan {
  const turn = turns.at(-1) as Turn;
  const { say, calls = [] } = planFor(turns);
  const results = turn.rounds.flat().map(({ result }) => result);
  const last = results.at(-1);

  const isFirstCall = turns.slice(0, -1).every(({ rounds }) => rounds.length === 0);
  const slip = isFirstCall && habit && calls[0] && HABITS[habit](calls[0], last);
  const next = (slip || calls.map((call) => [call]))[turn.rounds.length];
  if (!last) return { say, calls: next };
  const givesUp = slip ? last.code === BUDGET_SPENT : hasFailed(last);
  if (next && !givesUp) return { calls: next };

  const madeOnTheWay = results.slice(0, -1).flatMap(({ id }) => id ?? []);
  const lead =
    madeOnTheWay.length > 0 ? `I made ${madeOnTheWay.join(", ")}, and then called once more. ` : "";
  return { say: lead + reportResult(last) };
}
