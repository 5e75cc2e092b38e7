import { clientProblem, OFFLINE } from "../problem/kinds.js";
import type { Problem } from "../problem/problem.js";
import { readSuccess } from "../read/readSuccess.js";
import { hasNoRowsLeft, whatIsLeft } from "./batch.js";
import { completedStep } from "./creation.js";
import { type Intent, isLeased, isUnknown, usesSteps, wouldRepeatWork } from "./intent.js";
import { answersForItself, type Failure, judge, type Verdict } from "./judge.js";
import type { Change, Ledger } from "./Ledger.js";
import { STOPPED_PROBLEM } from "./reduce.js";
import { attemptsAllowed, nextAttemptAt, renewed, sleepUntil, unlessAborted } from "./retryPolicy.js";
import { runAttempt } from "./runAttempt.js";
import { toView } from "./toView.js";
import { current, type Work } from "./work.js";

const LEASE_MS = 15_000;
const POLL_MS = 100;

export const leaseFor = (holder: string): Intent["lease"] => ({ holder, until: Date.now() + LEASE_MS });

/** An attempt whose lease has lapsed will never report back. Its step in flight is on record as unknown. */
export function lapsedLeases({ intents, store }: Ledger, now: number): Change[] {
  const lapsed = [...intents.values()].filter(
    (intent) => store && intent.status === "running" && !isLeased(intent, now),
  );
  return lapsed.map(({ id }) => ({ id, event: { type: "fail", problem: STOPPED_PROBLEM } }));
}

/** Waits until nobody has a side effect of this intent in flight. */
export async function untilIdle(
  { ledger, signal }: Pick<Work, "ledger" | "signal">,
  id: string,
): Promise<void> {
  const isBusy = (intent?: Intent) => intent && (intent.status === "running" || isLeased(intent, Date.now()));
  while (isBusy(ledger.intents.get(id)) && !signal.aborted) {
    await sleepUntil(Date.now() + POLL_MS, signal);
    await ledger.refresh();
    await ledger.commit(() => lapsedLeases(ledger, Date.now()));
  }
}

/** What a journal can keep of a result. */
function storable(value: unknown): Intent["result"] {
  try {
    return JSON.parse(JSON.stringify({ value }));
  } catch {
    return undefined;
  }
}

/** A function without steps is one request, and what it returned names what that created. */
export async function recordSuccess<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  value: Result,
): Promise<Verdict<Result>> {
  const { context, ledger } = work;
  const listed = usesSteps(current(work, id)) || context.effect === "read";
  const found = listed ? {} : await readSuccess(value, context);
  if (found.problem) return { problem: found.problem, error: value };
  const created = found.id ? completedStep(context.operation, found) : undefined;
  const result = ledger.store && context.effect !== "read" ? storable(value) : { value };
  await ledger.note(id, { type: "succeed", created, result });
  return { value };
}

/** Sends the function's steps, once a dry run has shown that an unseen attempt left none in doubt. */
async function send<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  input: Input,
  holder: string,
): Promise<Verdict<Result>> {
  const verdict = await runAttempt(work, id, input, holder);
  if (verdict !== "halted") return "value" in verdict ? recordSuccess(work, id, verdict.value) : verdict;
  const { unwatched, steps } = current(work, id);
  if (!unwatched || steps.some(isUnknown) || work.signal.aborted)
    return { problem: STOPPED_PROBLEM, error: undefined };
  await work.ledger.note(id, { type: "dispel" });
  return send(work, id, input, holder);
}

/** Makes one attempt at an intent that has been started under this lease. */
async function attempt<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  input: Input,
  holder: string,
): Promise<Verdict<Result>> {
  const { ledger, signal, context } = work;
  async function fail(
    failure: Failure,
    how?: "unsent" | "answered",
    lease?: Intent["lease"],
  ): Promise<Failure> {
    const problem = work.onFailure?.(failure) ?? failure.problem;
    await ledger.note(id, { type: "fail", problem, how, lease, holder });
    return { ...failure, problem: toView(current(work, id)) };
  }
  const interruption = (): Failure => ({ problem: stopReason(signal), error: signal.reason });

  if (signal.aborted) return fail(interruption(), "unsent");
  if (work.isOnline?.() === false)
    return fail({ problem: clientProblem("network", OFFLINE), error: undefined }, "unsent");
  if (hasNoRowsLeft(input, current(work, id))) return recordSuccess(work, id, undefined as Result);
  const left = await judge(() => [whatIsLeft(input, current(work, id), work)], context);
  if ("problem" in left) return fail(left, "unsent");

  const renewal =
    ledger.store && setInterval(() => renewLease(work, id, holder, leaseFor(holder)), LEASE_MS / 3);
  const sending = send(work, id, left.value[0] as Input, holder);
  const verdict = await unlessAborted(sending, signal).finally(() => clearInterval(renewal));
  if (verdict && "value" in verdict) return verdict;
  if (verdict && work.isPause?.(verdict.error))
    return fail({ ...verdict, problem: STOPPED_PROBLEM }, "unsent");
  if (verdict) {
    const isAnswer =
      work.isTool && !usesSteps(current(work, id)) && answersForItself(verdict, context.effect);
    return fail(verdict, isAnswer ? "answered" : undefined);
  }

  // A function that ignores Stop may still finish, so it keeps its lease for a while.
  const failure = await fail(interruption(), undefined, leaseFor(holder));
  if (current(work, id).status === "done") return sending;
  void sending.then((late) => {
    if ("value" in late) work.onLateSuccess?.(id, late.value);
    else renewLease(work, id, holder, undefined);
  });
  return failure;
}

function stopReason({ reason }: AbortSignal): Problem {
  return reason?.name === "TimeoutError" ? clientProblem("timeout", undefined, "unknown") : STOPPED_PROBLEM;
}

function renewLease(
  { ledger }: Pick<Work, "ledger">,
  id: string,
  holder: string,
  lease: Intent["lease"],
): void {
  const isHeld = () => ledger.intents.get(id)?.lease?.holder === holder;
  // If this fails the lease lapses, and then no further step starts.
  ledger.commit(() => (isHeld() ? [{ id, event: { type: "lease", lease } }] : [])).catch(() => {});
}

/** Makes attempts for as long as the retry policy allows, with one renewal of credentials. */
export async function run<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  input: Input,
  holder: string,
): Promise<Verdict<Result>> {
  const { ledger } = work;
  let { renew } = work;
  for (let failures = 1; ; failures++) {
    const sentAt = Date.now();
    const verdict = await attempt(work, id, input, holder);
    const signal = work.watching ? AbortSignal.any([work.signal, work.watching()]) : work.signal;
    if ("value" in verdict || signal.aborted || wouldRepeatWork(current(work, id))) return verdict;

    let { revision } = current(work, id);
    if (await unlessAborted(renewed(verdict.problem, renew, sentAt), signal)) {
      renew = undefined;
      failures--;
    } else {
      const at = nextAttemptAt(verdict, failures, work, Date.now());
      if (at === undefined) return verdict;
      await ledger.note(id, {
        type: "wait",
        autoRetry: { at, failures, maxAttempts: attemptsAllowed(work) },
      });
      ({ revision } = current(work, id));
      await sleepUntil(at, signal);
    }

    // Whatever else has happened to the intent in the meantime comes first.
    const goesOn = () => !signal.aborted && current(work, id).revision === revision;
    const restart = ledger.commit(() => [
      { id, event: goesOn() ? { type: "start", lease: leaseFor(holder) } : { type: "wait" } },
    ]);
    await restart.catch(() => {});
    if (current(work, id).lease?.holder !== holder) return verdict;
  }
}
