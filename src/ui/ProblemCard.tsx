"use client";

import { forwardRef, useEffect, useState } from "react";
import type { Problem } from "../problem/problem.js";
import { sameJson } from "../problem/sameJson.js";
import type { ReadContext } from "../read/context.js";
import { readFailure } from "../read/readFailure.js";
import { toProblem } from "../read/toProblem.js";
import type { AttemptReader } from "./card/useControls.js";
import { ProblemView, type ProblemViewProps } from "./ProblemView.js";

export interface ProblemCardProps extends Omit<ProblemViewProps, "problem"> {
  /** Whatever was caught. `null` and `undefined` show nothing. */
  problem: unknown;
  /** What you know about the call, such as its `effect` and `operation`. */
  context?: ReadContext;
}

interface Reading {
  input: unknown;
  context: ReadContext | undefined;
  now: number;
  problem: Problem;
}

interface CardReader extends AttemptReader {
  read(input: unknown, context: ReadContext | undefined): Reading | undefined;
}

/** Reads each failure once, so that an equal object from a re-render does not move the deadline. */
function createReader(): CardReader {
  let last: Reading | undefined;
  // After an attempt, an equal failure is a new one with a new wait.
  let attempted = false;

  return {
    read(input, context) {
      if (input === null || input === undefined) {
        last = undefined;
      } else if (!last || !Object.is(last.input, input) || !sameJson(last.context, context)) {
        const readAt = (now: number) => ({
          input,
          context,
          now,
          problem: toProblem(input, { now, ...context }),
        });
        const same = last && !attempted && sameJson(last.problem, readAt(last.now).problem);
        last = last && same ? { ...last, input, context } : readAt(Date.now());
        attempted = false;
      }
      return last;
    },
    onAttempt() {
      attempted = true;
    },
    async readRejection(error, { readOnly, idempotent, tool, operation, steps, outcome, attempts = 1 }) {
      const effect = readOnly ? "read" : idempotent ? "idempotent" : "write";
      const done = readOnly ? undefined : steps?.filter((step) => step.status === "completed");
      const next = await readFailure(error, {
        rules: last?.context?.rules,
        effect,
        tool,
        operation,
        steps: done,
      });
      // A refusal speaks only for its own attempt.
      const standing = next.outcome === "not_started" ? outcome : next.outcome;
      return { ...next, outcome: standing, attempts: attempts + 1 };
    },
  };
}

/** A `Response` gives its status at once and its body later. */
function useResponseBody(reading: Reading | undefined): Problem | undefined {
  const [whole, setWhole] = useState<{ of: Problem; problem: Problem }>();
  useEffect(() => {
    if (!reading?.problem.status) return;
    const { input, context, now, problem: of } = reading;
    if (!(input instanceof Response) || input.bodyUsed || input.body?.locked) return;
    void readFailure(input.clone(), { now, ...context }).then((problem) => setWhole({ of, problem }));
  }, [reading]);
  return whole && whole.of === reading?.problem ? whole.problem : reading?.problem;
}

/** The styled card for anything that was thrown, returned or fetched. */
export const ProblemCard = forwardRef<HTMLDivElement, ProblemCardProps>(function ProblemCard(
  { problem: input, context, ...props },
  ref,
) {
  const [reader] = useState(createReader);
  const problem = useResponseBody(reader.read(input, context));
  return <ProblemView {...props} problem={problem} reader={reader} ref={ref} />;
});
