import { safeRepeat } from "../problem/nextActions.js";
import type { Problem } from "../problem/problem.js";
import { offlineProblem } from "./clientProblems.js";
import { cleanStep, readCreation } from "./creation.js";
import { failIntent, interruptIntent } from "./failIntent.js";
import { completeIntent, type Intent, problemOf, usesSteps, wouldRepeatWork } from "./intent.js";
import type { Failure, Verdict } from "./judge.js";
import type { AttemptPolicy } from "./options.js";
import { autoRetryDelay, sleepUntil, whileRetrying } from "./retryPolicy.js";
import { type Journal, runAttempt } from "./runAttempt.js";
import type { Execute } from "./steps.js";

export interface Run {
  journal: Journal;
  options: AttemptPolicy;
  /** Stop. */
  signal: AbortSignal;
  /** Aborted by Stop, and for as long as nobody is there to watch a retry. */
  retrySignal: () => AbortSignal;
  onWait: (problem: Problem) => void;
}

function untilAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T | "halted"> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => resolve("halted"), { once: true });
    promise.then(resolve, reject);
  });
}

/** A function without steps is one request, and what it returned names what that created. */
async function recordSuccess(value: unknown, { journal, options: { context } }: Run): Promise<void> {
  const listed = usesSteps(journal.read()) || context.effect === "read";
  const created = listed ? {} : await readCreation(value);
  const steps = created.id ? [cleanStep({ label: context.operation, status: "completed", ...created })] : [];
  journal.write(completeIntent(journal.read(), steps));
}

async function attempt<Result>(execute: Execute<Result>, run: Run): Promise<Verdict<Result>> {
  const { journal, signal } = run;
  const { context, isOnline, onFailure } = run.options;
  function fail(intent: Intent, error?: unknown): Failure {
    journal.write(intent);
    return { problem: problemOf(intent) as Problem, error };
  }

  if (isOnline?.() === false)
    return fail(failIntent(journal.read(), offlineProblem(context), context.effect ?? "write"));
  const running = runAttempt(execute, { journal, signal, context });
  const verdict = await untilAborted(running, signal);

  if (verdict === "halted") {
    // A function that ignores Stop may still finish, and then its outcome is no longer unknown.
    void running.then((late) => {
      if (late !== "halted" && "value" in late && context.effect !== "read")
        return recordSuccess(late.value, run);
    });
    return fail(interruptIntent(journal.read(), context), signal.reason);
  }
  if ("value" in verdict) {
    await recordSuccess(verdict.value, run);
    return verdict;
  }
  return fail(
    failIntent(journal.read(), onFailure?.(verdict) ?? verdict.problem, context.effect),
    verdict.error,
  );
}

/** Whether new credentials are all that stands between this failure and a safe repeat. */
export const needsOnlySignIn = (problem: Problem): boolean =>
  problem.kind === "unauthenticated" &&
  problem.status !== 403 &&
  !!safeRepeat({ ...problem, duration: "unknown" });

/** Makes attempts for as long as the retry policy allows, with one renewal of credentials. */
export async function runWithRetries<Result>(execute: Execute<Result>, run: Run): Promise<Verdict<Result>> {
  const { maxAttempts, longestWait } = run.options;
  let { refreshAuth } = run.options;
  for (let failures = 1; ; failures++) {
    const sentAt = Date.now();
    const verdict = await attempt(execute, run);
    const signal = run.retrySignal();
    if ("value" in verdict || signal.aborted || wouldRepeatWork(run.journal.read())) return verdict;

    if (refreshAuth && needsOnlySignIn(verdict.problem)) {
      const renewal = await untilAborted(refreshAuth(sentAt), signal).catch(() => "halted");
      if (renewal === "halted") return verdict;
      refreshAuth = undefined;
      failures--;
    } else {
      const delay = autoRetryDelay(verdict.problem, failures, maxAttempts, longestWait);
      if (delay === undefined) return verdict;
      const at = Date.now() + delay;
      run.onWait(
        whileRetrying({ ...verdict.problem, attempts: failures }, at, { state: "waiting", maxAttempts }),
      );
      await sleepUntil(at, signal);
    }
    if (signal.aborted) return verdict;
  }
}
