import fc from "fast-check";
import { KINDS } from "../kinds.js";

const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const word = fc.stringMatching(/^[a-z]{3,8}_[0-9]{1,4}$/);
const flag = sometimes(fc.constant(true));

const step = fc.record(
  {
    status: fc.constantFrom("completed", "failed", "unknown", "not_started"),
    label: fc.constantFrom("Create customer", "Send invoice", "Row 7"),
    id: word,
  },
  { requiredKeys: ["status"] },
);

/** Well-typed problems whose members need not agree with each other, as a careless server's might not. */
export const anyProblem = fc
  .record({
    type: fc.constantFrom("about:blank", "https://example.com/problems/x"),
    kind: fc.constantFrom(...Object.keys(KINDS)),
    recovery: fc.constantFrom("correct_input", "retry_later", "prerequisite", "permission", "human_decision"),
    duration: fc.constantFrom("temporary", "permanent", "unknown"),
    outcome: fc.constantFrom("not_started", "partial", "unknown", "completed"),
    title: sometimes(fc.constantFrom("The seat is taken", "請求書のエラー")),
    detail: sometimes(fc.constantFrom("Row Z does not exist.", "Try a smaller file")),
    status: sometimes(fc.constantFrom(400, 402, 403, 409, 422, 429, 500, 503)),
    tool: sometimes(word),
    reference: sometimes(word),
    idempotent: flag,
    readOnly: flag,
    dailyCap: flag,
    moreSteps: flag,
    attempts: sometimes(fc.integer({ min: 1, max: 5 })),
    retryAt: sometimes(fc.constantFrom("2020-01-01T00:00:00.000Z", "2027-01-02T12:00:30.250Z")),
    steps: sometimes(fc.array(step, { minLength: 1, maxLength: 5 })),
    errors: sometimes(fc.constant([{ pointer: "/items/0/qty", detail: "Must be at least 1." }])),
    scopes: sometimes(fc.constant(["calendar.write"])),
    choices: sometimes(fc.constant([{ value: "a", label: "The first" }])),
    actions: sometimes(
      fc.array(
        fc.record({
          kind: fc.constantFrom("retry", "resume", "sign_in", "escalate"),
          href: fc.constant("https://example.com/go"),
        }),
        { minLength: 1, maxLength: 2 },
      ),
    ),
  })
  .map((problem) => JSON.parse(JSON.stringify(problem)));

export const SEEDED = { seed: 9457, numRuns: 2000 };
