"use client";

import { useEffect, useInsertionEffect, useMemo, useRef, useState } from "react";
import type { ProblemHandlers, TakenAction } from "../../problem/handlers.js";
import { nextActions } from "../../problem/nextActions.js";
import { isClosed, timeToWait } from "../../problem/outcome.js";
import type { Problem } from "../../problem/problem.js";
import { sameJson } from "../../problem/sameJson.js";
import type { Settlement } from "../../problem/settle.js";
import { sentences } from "../../problem/text/plainText.js";
import type { Translator } from "../../problem/text/translator.js";
import type { Intent } from "../../recovery/intent.js";
import {
  type Aftermath,
  type AttemptReader,
  applyAnswer,
  type Situation,
  sends,
  takeAction,
} from "./actions.js";
import { announce } from "./announcer.js";
import { toIntent, toShown } from "./localIntent.js";

/** A handler that returns at once is over before the second half of a double press. */
const DOUBLE_PRESS_MS = 500;

/** How the last thing that the person did went. */
export interface Note {
  text: string;
  /** The control that it is shown beside. With none, it goes under the actions. */
  beside?: string;
  failure?: { detail?: string };
  copyByHand?: string;
}

/** What the person has done with the card since the host gave it this problem. */
export interface Activity {
  /** The control whose handler is running. */
  busy?: string;
  note?: Note;
  /** A status check ran and settled nothing, so the person may answer instead. */
  checked?: boolean;
  intent?: Intent;
  /** The intent as the last attempt left it. An answer holds for one attempt, and then this shows again. */
  unanswered?: Intent;
}

export interface Controls {
  act(action: TakenAction): void;
  answer(event: Settlement): void;
  stop(): void;
  copy(text: string, control?: string): void;
}

interface Inputs {
  given: Problem;
  isOpen: boolean;
  /** The card is for looking at, or does not know the whole failure yet. */
  isInert: boolean;
  handlers: ProblemHandlers;
  t: Translator;
  announces: boolean;
  reader?: AttemptReader;
}

type Latest = Inputs & { problem: Problem; activity: Activity };
type Stored = Activity & { about?: Problem };
type Update = (change: (stored: Stored) => Stored) => void;

const IDLE: Activity = {};

/** Attempts outlive their cards, so that one which mounts again does not offer the same attempt twice. */
const underWay = new WeakMap<object, { control: string; ending: Promise<Activity> }>();
const keyFor = ({ reader, given }: Inputs): object => Object(reader?.source() ?? given);

/** A host's own control may outlive the card that it was made for, so an action is checked as it is taken. */
function isOnOffer({ problem, isOpen, isInert }: Latest, { kind }: TakenAction): boolean {
  // Support can be contacted while an automatic attempt runs.
  if (kind === "escalate") return true;
  if (!isOpen || isInert || problem.inFlight || isClosed(problem)) return false;
  if (sends(kind) && timeToWait(problem, Date.now()) > 0) return false;
  return nextActions(problem).some((action) => action.kind === kind);
}

function createControls(latest: { current: Latest }, setStored: Update): Controls & { resume(): void } {
  let locked = false;
  let last: { control: string; problem: Problem; at: number } | undefined;

  function record(about: Problem, change: Activity): void {
    const { note } = change;
    if (note && latest.current.announces) announce(() => sentences([note.text, note.failure?.detail]));
    setStored((stored) => ({ ...(sameJson(stored.about, about) && stored), ...change, about }));
  }

  async function watch(control: string, ending: Promise<Activity>): Promise<void> {
    const { problem, given } = latest.current;
    const at = Date.now();
    locked = true;
    record(given, { busy: control, note: undefined });
    const change = await ending;
    locked = false;
    last = change.note ? undefined : { control, problem, at };
    record(given, { ...change, busy: undefined });
  }

  function run(control: string, task: (situation: Situation) => Promise<Aftermath>): void {
    const { current } = latest;
    const { problem, activity, t } = current;
    const pressedTwice =
      last?.control === control && Date.now() - last.at < DOUBLE_PRESS_MS && sameJson(last.problem, problem);
    if (locked || pressedTwice) return;

    const isAttempt = control === "retry" || control === "resume";
    const ending = task({ ...current, intent: activity.intent ?? toIntent(current.given) })
      .catch((): Aftermath => ({ failure: {} }))
      .then(({ intent, failure }): Activity => {
        underWay.delete(keyFor(current));
        const standing = intent ?? (isAttempt ? activity.unanswered : activity.intent);
        return {
          intent: standing,
          unanswered: isAttempt ? standing : activity.unanswered,
          checked: control === "check_status" || (activity.checked && !isAttempt),
          note: failure && { text: t("note.failed"), failure },
        };
      });
    if (isAttempt) underWay.set(keyFor(current), { control, ending });
    void watch(control, ending);
  }

  async function writeToClipboard(text: string, beside?: string): Promise<void> {
    const { given, t } = latest.current;
    try {
      await navigator.clipboard.writeText(text);
      record(given, { note: { text: t("note.copied"), beside } });
    } catch {
      record(given, { note: { text: t("note.copyByHand"), copyByHand: text, beside } });
    }
  }

  return {
    act(action) {
      if (!isOnOffer(latest.current, action)) return;
      run(action.choice === undefined ? action.kind : `choose ${action.choice}`, (situation) =>
        takeAction(situation, action),
      );
    },
    answer(event) {
      const { given, t } = latest.current;
      if (event.status === "unknown") record(given, { note: { text: t("note.unconfirmed") } });
      else run(event.status, (situation) => applyAnswer(situation, event));
    },
    resume() {
      const attempt = !locked && underWay.get(keyFor(latest.current));
      if (attempt) void watch(attempt.control, attempt.ending);
    },
    stop: () => latest.current.handlers.stop?.(),
    copy: (text, control) => void writeToClipboard(text, control),
  };
}

/** Runs one action at a time. The controls never change, so inline handlers re-render no part. */
export function useControls(inputs: Inputs): { problem: Problem; activity: Activity; controls: Controls } {
  const { given, isOpen } = inputs;
  const [stored, setStored] = useState<Stored>(IDLE);
  // Once a chat is answering a choice, its reply has the last word.
  const isCurrent =
    stored === IDLE || (sameJson(stored.about, given) && (isOpen || !(stored.intent || stored.checked)));
  const activity = isCurrent ? stored : stored.busy ? { busy: stored.busy } : IDLE;
  // Forgotten for good, so that the same problem coming back later starts afresh.
  if (!isCurrent && !stored.busy) setStored(IDLE);

  const { intent, busy } = activity;
  const isSending = isCurrent && !given.readOnly && (busy === "retry" || busy === "resume");
  const problem = useMemo((): Problem => {
    const shown = intent ? toShown(intent, given) : given;
    return isSending ? { ...shown, inFlight: true } : shown;
  }, [intent, given, isSending]);

  const latest = useRef({ ...inputs, problem, activity });
  const [controls] = useState(() => createControls(latest, setStored));
  // As early as an effect can run, so that a button never acts on the card before its own.
  useInsertionEffect(() => {
    latest.current = { ...inputs, problem, activity };
    // A card that has gone offers nothing.
    return () => {
      latest.current = { ...latest.current, isOpen: false };
    };
  });
  useEffect(() => controls.resume(), [controls]);
  return { problem, activity, controls };
}
