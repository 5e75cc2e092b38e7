import { timeToWait } from "../problem/outcome.js";
import type { StatusAnswer } from "../problem/settle.js";
import { settleEvent } from "./creation.js";
import {
  type Intent,
  isCompleted,
  isLeased,
  isOurs,
  isUnknown,
  type StepRecord,
  usesSteps,
  wouldRepeatWork,
} from "./intent.js";
import { idempotencyKey, salted } from "./keys.js";
import { runAttempt } from "./runAttempt.js";
import { recordSuccess, untilIdle } from "./runner.js";
import { toView } from "./toView.js";
import { current, type Work } from "./work.js";

/** The key as the host wrote it. A stored copy has only its hash, and a plan only its label. */
function keyName({ id }: Intent, { key, label = "", exact, planned }: StepRecord): string | undefined {
  if (planned) return;
  return exact?.key ?? (key === salted(id, label) ? label : undefined);
}

const isInQuestion = (step: StepRecord): boolean => isOurs(step) && (isUnknown(step) || !!step.idLost);

/** Asks the host's checker about each side effect in doubt. Like everything else, it waits for `retryAt`. */
export async function check<Input>(
  work: Pick<Work<Input>, "ledger" | "signal" | "checkStatus">,
  id: string,
  input: Input,
): Promise<void> {
  const { checkStatus, ledger } = work;
  await untilIdle(work, id);
  let intent = current(work, id);
  // Stop ends the wait early, and a request that is still on its way would be reported as never made.
  if (isLeased(intent, Date.now())) return;
  if (!checkStatus || intent.status !== "open" || timeToWait(toView(intent), Date.now()) > 0) return;

  async function apply(answer: StatusAnswer, step?: number): Promise<void> {
    if (intent.keysUnknown && answer.status !== "completed") return;
    // An answer is worth nothing once something else has happened to the intent.
    let applies = false;
    await ledger.commit(() => {
      applies = current(work, id).revision === intent.revision;
      return applies ? [{ id, event: settleEvent({ ...answer, step }) }] : [];
    });
    if (applies) intent = current(work, id);
  }

  for (const [index, step] of intent.steps.entries()) {
    const key = isInQuestion(step) ? keyName(intent, step) : undefined;
    if (key === undefined) continue;
    const query = { input, step: { key, label: step.label ?? "" } };
    await apply(
      await checkStatus({ ...query, idempotencyKey: idempotencyKey(id, step.round ?? intent.round, key) }),
      index,
    );
  }
  // An answer about a whole request says nothing of single rows, so those are left to the person.
  if (intent.rest === "unknown" && !intent.steps.some(isUnknown)) {
    await apply(await checkStatus({ input, idempotencyKey: idempotencyKey(id, intent.round) }));
  }
}

/** Whether a dry run of the function would tell more than the record does. */
export function needsDryRun(intent: Intent): boolean {
  const { status, effect, steps, unwatched } = intent;
  if ((status !== "open" && status !== "done") || !effect || !usesSteps(intent) || wouldRepeatWork(intent))
    return false;
  return (
    !!unwatched ||
    steps.every(isCompleted) ||
    steps.some((step) => isInQuestion(step) && !keyName(intent, step))
  );
}

/**
 * Replays the function without sending anything. It reaches its end, which gives its value, or it names the
 * steps that are left. With `checks`, each step that it brings into doubt goes to the checker.
 */
export async function investigate<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  input: Input,
  checks: boolean,
): Promise<{ value: Result } | undefined> {
  const progress = () =>
    current(work, id)
      .steps.map(({ status, idLost }) => status + idLost)
      .join();
  while (needsDryRun(current(work, id))) {
    const verdict = await runAttempt(work, id, input);
    if (verdict !== "halted") {
      if (!("value" in verdict)) return;
      await recordSuccess(work, id, verdict.value);
      return verdict;
    }

    const { unwatched, steps } = current(work, id);
    if (unwatched && !steps.some((step) => isUnknown(step) && !step.planned))
      await work.ledger.note(id, { type: "dispel" });
    const before = progress();
    if (checks) await check(work, id, input);
    if (progress() === before) return;
  }
}
