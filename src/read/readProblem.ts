import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "./context.js";
import { findInReply } from "./findProblem.js";
import { receiveReply } from "./unwrap/receive.js";
import { asRecord } from "./values.js";

/**
 * Reads a `fetch` response, and gives `undefined` for a success. The body stays readable, and a 2xx stream
 * is never waited for.
 */
export async function readProblem(response: Response, context?: ReadContext): Promise<Problem | undefined> {
  return findInReply(await receiveReply(asRecord(response)), context);
}
