import { isUnconfirmed } from "../../problem/outcome.js";
import { type Call, isOpen, latestOfEachIntent } from "../../recovery/history/calls.js";
import { foldHistory, type History } from "../../recovery/history/foldHistory.js";
import { readMessage } from "../../recovery/history/readMessage.js";
import type { GuardOptions } from "./options.js";

/** Whether only the person can move this failure on. */
function needsPerson({ problem, facts }: Call): boolean {
  if (!problem) return false;
  if (isUnconfirmed(problem)) return !facts.checkable;
  // The model can work with the pages that did load, or without one that is off limits.
  if (problem.kind === "restricted" || (problem.readOnly && problem.steps)) return false;
  return problem.recovery === "permission" || problem.recovery === "human_decision";
}

/** The record of one request: the calls in its history, those made since, and what is left of the budget. */
export class Ledger {
  readonly history: History;
  /** The first task whose writes count as the same piece of work as this one's. */
  readonly firstTask: number;
  readonly #budget: { calls: number; failures: number };
  readonly #fresh = new Set<Call>();
  #calls: number;
  #failures: number;

  constructor({ messages, rules, budget }: Pick<GuardOptions<never>, "messages" | "rules" | "budget">) {
    const entries = messages.map((message) => readMessage(message, { rules }));
    this.history = foldHistory(entries, false);
    this.#budget = { calls: budget?.calls ?? 20, failures: budget?.failures ?? 5 };
    const { calls, turn, task } = this.history;
    const thisTurn = calls.filter(
      (call) => call.turn === turn && (call.problem || call.status === "succeeded"),
    );
    this.#calls = thisTurn.length;
    this.#failures = thisTurn.filter(({ problem }) => problem).length;

    // Typing "try again" after a failure starts no new piece of work.
    let first = task;
    while (this.#endedInFailure(first - 1)) first--;
    this.firstTask = first;
  }

  #endedInFailure(task: number): boolean {
    const writes = this.history.calls.filter((call) => call.task === task && call.facts.effect !== "read");
    return this.history.brokenTasks.has(task) || latestOfEachIntent(writes).some(isOpen);
  }

  get isSpent(): boolean {
    return this.#calls >= this.#budget.calls || this.#failures >= this.#budget.failures;
  }

  /** The most model steps that the budget can pay for, with one left over for the answer. */
  get maxSteps(): number {
    return this.#budget.calls + 1;
  }

  get needsPerson(): boolean {
    return latestOfEachIntent([...this.#fresh]).some((call) => isOpen(call) && needsPerson(call));
  }

  countCall(): void {
    this.#calls++;
  }

  countFailure(): void {
    this.#failures++;
  }

  add(call: Omit<Call, "message" | "messageId" | "part" | "turn" | "task" | "step" | "guarded">): void {
    const { calls, turn, task } = this.history;
    const added = {
      ...call,
      message: -1,
      messageId: undefined,
      part: -1,
      step: 0,
      guarded: true,
      turn,
      task,
    };
    calls.push(added);
    this.#fresh.add(added);
    if (call.problem && call.problem.outcome !== "completed") this.countFailure();
  }
}
