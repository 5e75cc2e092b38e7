import type { StepRunner } from "problem-ui/server";

/** What code does without the kit: it sends each request, and throws if one is refused. */
export const plainSteps =
  (signal = new AbortController().signal): StepRunner =>
  async (label, send) => {
    const response = (await send({ idempotencyKey: crypto.randomUUID(), signal })) as Response;
    if (!response.ok) throw new Error(`${label} failed with ${response.status}: ${await response.text()}`);
    return (await response.json()).id;
  };
