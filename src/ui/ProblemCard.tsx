"use client";

import { forwardRef, useEffect, useMemo, useState } from "react";
import type { Problem } from "../problem/problem.js";
import { sameJson } from "../problem/sameJson.js";
import type { ReadContext } from "../read/context.js";
import { readFailure, readResult } from "../read/readFailure.js";
import { toProblem } from "../read/toProblem.js";
import { findResponse } from "../read/unwrap/findReply.js";
import { attempt } from "../read/values.js";
import type { AttemptReader } from "./card/actions.js";
import { ProblemView, type ProblemViewProps } from "./ProblemView.js";

export interface ProblemCardProps extends Omit<ProblemViewProps, "problem"> {
  /** Whatever was caught. A falsy value shows nothing, so `isError && error` works. */
  problem: unknown;
  /** What you know about the call, such as its `effect` and `operation`. */
  context?: ReadContext;
}

interface Reading {
  input: unknown;
  context: ReadContext | undefined;
  now: number;
  problem: Problem;
  /** How often the card had tried again when this failure came. */
  retries: number;
}

interface CardReader extends AttemptReader {
  read(input: unknown, context: ReadContext | undefined): Reading | undefined;
}

/** Reads each failure once, so that an equal object from a re-render does not move the deadline. */
function createReader(): CardReader {
  let last: Reading | undefined;
  // After an attempt, an equal failure is a new one with a new wait.
  let attempted = false;
  let retries = 0;

  const contextFor = ({ readOnly, idempotent, tool, operation }: Problem): ReadContext => {
    const effect = readOnly ? "read" : idempotent ? "idempotent" : "write";
    return { rules: last?.context?.rules, effect, tool, operation };
  };

  return {
    read(input, context) {
      if (!input) {
        last = undefined;
        retries = 0;
      } else if (!last || !Object.is(last.input, input) || !sameJson(last.context, context)) {
        const readAt = (now: number) => ({
          input,
          context,
          now,
          retries,
          problem: toProblem(input, { now, ...context }),
        });
        const same = last && !attempted && sameJson(last.problem, readAt(last.now).problem);
        last = last && same ? { ...last, input, context } : readAt(Date.now());
        attempted = false;
      }
      return last;
    },
    onAttempt(moment) {
      if (moment === "start") retries++;
      attempted = true;
    },
    source: () => last?.input,
    readRejection: (error, problem) => readFailure(error, contextFor(problem)),
    // What a read resolves with, such as React Query's result, may well mention the old error.
    readResult: async (result, problem) =>
      problem.readOnly && !(result instanceof Response) ? undefined : readResult(result, contextFor(problem)),
  };
}

function hasUnreadBody(input: unknown): boolean {
  const response = findResponse(input);
  return !!response?.body && !response.bodyUsed && !response.body.locked;
}

/** A `Response` gives its status at once and its body later. The body may list work, so actions wait for it. */
function useResponseBody(reading: Reading | undefined): { problem?: Problem; isReading?: boolean } {
  const [whole, setWhole] = useState<{ of: Problem; problem: Problem }>();
  const isUnread = !!attempt(() => hasUnreadBody(reading?.input));
  useEffect(() => {
    if (!reading || !isUnread) return;
    const { input, context, now, problem: of } = reading;
    void readFailure(input, { now, ...context }).then((problem) => setWhole({ of, problem }));
  }, [reading, isUnread]);
  if (whole && whole.of === reading?.problem) return whole;
  return { problem: reading?.problem, isReading: isUnread };
}

/**
 * A load that catches its own failure comes back with one just like the last, so the count is the only sign that
 * "Try again" did anything. Plain data may be the same failure, made again by each render.
 */
function countLoadAttempts({ input, problem, retries }: Reading): number | undefined {
  const isCaught = attempt(() => input instanceof Error || input instanceof Response);
  return isCaught && problem.readOnly && !problem.attempts && retries > 0 ? retries + 1 : undefined;
}

/** The styled card for anything that was thrown, returned or fetched. */
export const ProblemCard = forwardRef<HTMLDivElement, ProblemCardProps>(function ProblemCard(
  { problem: input, context, ...props },
  ref,
) {
  const [reader] = useState(createReader);
  const reading = reader.read(input, context);
  const { problem, isReading } = useResponseBody(reading);
  const effectDeclared = context?.effect === "write" || undefined;
  const attempts = reading && countLoadAttempts(reading);
  const shown = useMemo(
    () => problem && { ...problem, ...(effectDeclared && { effectDeclared }), ...(attempts && { attempts }) },
    [problem, effectDeclared, attempts],
  );
  return <ProblemView {...props} problem={shown} reader={reader} isReading={isReading} ref={ref} />;
});
