import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { en } from "../problem/locales/en.js";
import { nextActions } from "../problem/nextActions.js";
import type { Problem } from "../problem/problem.js";
import { createTranslator } from "../problem/text/translator.js";
import { toAgentPayload } from "../problem/toAgentPayload.js";
import { ProblemCard } from "../ui/ProblemCard.js";
import { reportText } from "../ui/report.js";
import { findProblem } from "./findProblem.js";
import { anyContext, anyFailure, plantedSecret } from "./testing/arbitraries.js";
import { toProblem } from "./toProblem.js";

const render = (problem: Problem) => renderToStaticMarkup(createElement(ProblemCard, { problem }));

function forAnyProblem(numRuns: number, check: (problem: Problem) => void): void {
  const property = fc.property(anyFailure, anyContext, (failure, context) => {
    check(toProblem(failure, context));
    const found = findProblem(failure, context);
    if (found) check(found);
  });
  fc.assert(property, { seed: 9457, numRuns });
}

describe("any input", () => {
  it("is the same when read again, or stored and read again", () => {
    forAnyProblem(1000, (problem) => {
      expect(toProblem(problem)).toEqual(problem);
      expect(toProblem(JSON.parse(JSON.stringify(problem)))).toStrictEqual(problem);
    });
  });

  it("gets two or three actions, and none that could repeat work", () => {
    forAnyProblem(1000, (problem) => {
      const { duration, outcome, idempotent, steps = [] } = problem;
      const actions = nextActions(problem).map((action) => action.kind);
      const created = steps.some((step) => step.status === "completed" && step.id);
      expect([2, 3]).toContain(new Set(actions).size);
      if (created) expect(outcome).not.toBe("not_started");
      if (created || outcome === "partial") expect(actions).not.toContain("retry");
      const unconfirmed = outcome === "unknown" && !idempotent;
      if (unconfirmed) expect(actions[0]).toBe("check_status");
      if (unconfirmed || duration === "permanent" || outcome === "completed") {
        expect(actions.filter((kind) => kind === "retry" || kind === "resume")).toEqual([]);
      }
    });
  });

  it("renders without coerced objects", () => {
    forAnyProblem(300, (problem) => expect(render(problem)).not.toContain("[object Object]"));
  });
});

it("keeps a planted secret from the Problem, the payload, the card and the report", () => {
  const translator = createTranslator(en, "en");
  const property = fc.property(plantedSecret, ({ secret, failure }) => {
    const problem = toProblem(failure);
    const outputs = [
      JSON.stringify([problem, toAgentPayload(problem)]),
      render(problem),
      reportText(problem, translator),
    ];
    expect(outputs.join()).not.toContain(secret);
  });
  fc.assert(property, { seed: 9457, numRuns: 1000 });
});
