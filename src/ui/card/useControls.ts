"use client";

import { useEffect, useRef, useState } from "react";
import type { ProblemHandlers, TakenAction } from "../../problem/handlers.js";
import { timeToWait } from "../../problem/outcome.js";
import type { ActionKind, Problem } from "../../problem/problem.js";
import { sameJson } from "../../problem/sameJson.js";
import { type Settlement, settle } from "../../problem/settle.js";
import type { Translator } from "../text/translator.js";
import { announce } from "./announcer.js";

/** A handler that returns at once is over before the second half of a double press. */
const DOUBLE_PRESS_MS = 500;

const isRepeat = (kind: ActionKind): boolean => kind === "retry" || kind === "resume";

/** Actions that reach the service, and so must wait for `retryAt`. */
export const sends = (kind: ActionKind): boolean => isRepeat(kind) || kind === "check_status";

/** What the person has done with the card since the host gave it this problem. */
export interface Activity {
  /** The control whose handler is running. */
  busy?: string;
  note?: { text: string; failed?: boolean; copyByHand?: string };
  /** A status check ran and settled nothing, so the person may answer instead. */
  checked?: boolean;
  /** The problem that a rejected attempt put in place of the host's. */
  newer?: Problem;
  /** The problem as the person settled it, which holds for one attempt. */
  settled?: Problem;
}

export interface Controls {
  act(action: TakenAction): void;
  answer(event: Settlement): void;
  stop(): void;
  copy(text: string): void;
}

/** How a card that has the readers learns from its own attempts. */
export interface AttemptReader {
  /** Called as an attempt starts and as it ends. */
  onAttempt(): void;
  readRejection(error: unknown, problem: Problem): Promise<Problem>;
}

interface Inputs {
  given: Problem;
  handlers: ProblemHandlers;
  t: Translator;
  announces: boolean;
  reader?: AttemptReader;
}

type Latest = Inputs & { problem: Problem };
type Stored = Activity & { about?: Problem };
type Update = (change: (stored: Stored) => Stored) => void;

const IDLE: Activity = {};

/** With no reader to say why an attempt failed, a write may have gone through. */
function afterLostAttempt({ settled: _spent, ...problem }: Problem): Problem {
  return problem.readOnly ? problem : { ...problem, outcome: "unknown" };
}

function createControls(latest: { current: Latest }, setStored: Update): Controls {
  let locked = false;
  let last: { control: string; problem: Problem; at: number } | undefined;

  function record(about: Problem, change: Activity): void {
    const { note } = change;
    if (note && latest.current.announces) announce(() => note.text);
    setStored((stored) => ({ ...(sameJson(stored.about, about) && stored), ...change, about }));
  }

  const failure = (detail = ""): Activity["note"] => ({
    text: `${latest.current.t("note.failed")} ${detail}`,
    failed: true,
  });

  async function run(control: string, task: (current: Latest) => Promise<Activity>): Promise<void> {
    const current = latest.current;
    const { problem, given } = current;
    const at = Date.now();
    const pressedTwice =
      last?.control === control && at - last.at < DOUBLE_PRESS_MS && sameJson(last.problem, problem);
    if (locked || pressedTwice) return;

    locked = true;
    record(given, { busy: control, note: undefined });
    const change = await task(current).catch((): Activity => ({ note: failure() }));
    locked = false;
    last = change.note?.failed ? undefined : { control, problem, at };
    record(given, { ...change, busy: undefined });
  }

  async function apply({ problem, handlers }: Latest, event: Settlement): Promise<Activity> {
    const settled = settle(problem, event);
    if (settled === problem) return {};
    await handlers.settle?.(problem, event);
    return { settled };
  }

  async function take(current: Latest, action: TakenAction): Promise<Activity> {
    const { problem, handlers, reader } = current;
    const repeat = isRepeat(action.kind);
    const checked = action.kind === "check_status";
    try {
      if (repeat) reader?.onAttempt();
      const result = await handlers[action.kind]?.(problem, action);
      if (repeat && result instanceof Response && !result.ok) throw result;
      if (repeat) return { settled: undefined, checked };
      return { checked, ...(!!result && (await apply(current, result as Settlement))) };
    } catch (error) {
      const next = await reader?.readRejection(error, problem);
      if (!repeat) return { checked, note: failure(next?.detail) };
      return { newer: next ?? afterLostAttempt(problem), settled: undefined, checked, note: failure() };
    } finally {
      if (repeat) reader?.onAttempt();
    }
  }

  async function writeToClipboard(text: string): Promise<void> {
    const { given, t } = latest.current;
    try {
      await navigator.clipboard.writeText(text);
      record(given, { note: { text: t("note.copied") } });
    } catch {
      record(given, { note: { text: t("note.copyByHand"), copyByHand: text } });
    }
  }

  return {
    act(action) {
      if (sends(action.kind) && timeToWait(latest.current.problem, Date.now()) > 0) return;
      void run(action.choice ?? action.kind, (current) => take(current, action));
    },
    answer(event) {
      const { given, t } = latest.current;
      if (event.status === "unknown") record(given, { note: { text: t("note.unconfirmed") } });
      else void run(event.status, (current) => apply(current, event));
    },
    stop: () => latest.current.handlers.stop?.(),
    copy: (text) => void writeToClipboard(text),
  };
}

/** Runs one action at a time. The controls never change, so inline handlers re-render no part. */
export function useControls(inputs: Inputs): { problem: Problem; activity: Activity; controls: Controls } {
  const [stored, setStored] = useState<Stored>(IDLE);
  const current = stored === IDLE || sameJson(stored.about, inputs.given);
  const activity = current ? stored : stored.busy ? { busy: stored.busy } : IDLE;
  const problem = activity.settled ?? activity.newer ?? inputs.given;
  // Forgotten for good, so that the same problem coming back later starts afresh.
  if (!current && !stored.busy) setStored(IDLE);

  const latest = useRef({ ...inputs, problem });
  useEffect(() => {
    latest.current = { ...inputs, problem };
  });
  const [controls] = useState(() => createControls(latest, setStored));
  return { problem, activity, controls };
}
