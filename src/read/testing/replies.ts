import type { Problem } from "../../problem/problem.js";
import type { ReadContext } from "../context.js";
import { readProblem } from "../readProblem.js";

export const NOW = Date.parse("2031-03-04T09:00:00Z");

export const inSeconds = (seconds: number): string => new Date(NOW + seconds * 1000).toISOString();

/** Reads the reply to a POST. A body that is not text is sent as JSON. */
export function read(
  status: number,
  body: unknown = "",
  headers: Record<string, string> = {},
  context?: ReadContext,
): Promise<Problem | undefined> {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return readProblem(new Response(text || null, { status, headers }), {
    method: "POST",
    now: NOW,
    ...context,
  });
}

export const pointersOf = (problem?: Problem) => problem?.errors?.map((error) => error.pointer);

export const createdBy = (problem?: Problem) =>
  problem?.steps?.flatMap((step) => (step.status === "completed" && step.id) || []);

export const caught = (call: PromiseLike<unknown>): Promise<unknown> =>
  Promise.resolve(call).then(
    () => Promise.reject(new Error("The call was expected to fail.")),
    (error) => error,
  );
