import type { Step } from "../problem/problem.js";
import type { Settlement } from "../problem/settle.js";
import { toProblem } from "../read/toProblem.js";

export type Creation = Pick<Step, "id" | "href">;

const isId = (value: unknown): value is string | number =>
  (typeof value === "string" && value !== "") || typeof value === "number";

/** The ID and link of what a call created, from the value that it returned. */
export function creationIn(value: unknown): Creation {
  if (isId(value)) return { id: String(value) };
  if (typeof value !== "object" || value === null) return {};
  const { id, href, data, structuredContent } = value as Record<string, unknown>;
  // HTTP clients and MCP keep the body one level down.
  const body = data ?? structuredContent;
  if (!isId(id))
    return typeof body === "object" && body && "id" in body && isId(body.id) ? { id: String(body.id) } : {};
  return { id: String(id), ...(typeof href === "string" && { href }) };
}

export async function readCreation(value: unknown): Promise<Creation> {
  if (!(value instanceof Response)) return creationIn(value);
  const body: unknown = value.bodyUsed
    ? undefined
    : await value
        .clone()
        .json()
        .catch(() => undefined);
  return creationIn(body);
}

/** A step as it may be shown and stored: checked and redacted like any step of a Problem. */
export function cleanStep(step: Step): Step {
  return toProblem({ status: 400 }, { steps: [step] }).steps?.[0] ?? { status: step.status };
}

/** A checker's link is stored like a step's, so it gets the same checks. */
export function cleanSettlement(event: Settlement): Settlement {
  if (event.status !== "completed") return event;
  const { id, href } = cleanStep({ status: "completed", ...creationIn(event) });
  return { status: "completed", step: event.step, id, href };
}
