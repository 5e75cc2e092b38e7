import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "./context.js";
import { type Created, findCreated } from "./created.js";
import { parseBody } from "./parse/parseBody.js";
import { toProblem } from "./toProblem.js";
import { isFetchResponse } from "./unwrap/findReply.js";
import { receive } from "./unwrap/receive.js";
import { asRecord, isObject, matches } from "./values.js";

/** The start of a JSON string or number, which is then the ID itself. */
const SCALAR = /^\s*["\d]/;

async function readBody(response: Response): Promise<{ body?: unknown; cut?: boolean }> {
  const { body: text, truncated } = await receive(response);
  if (matches(SCALAR, text) && matches(/json/, response.headers.get("content-type"))) {
    const whole = await response
      .clone()
      .text()
      .catch(() => "");
    return { body: parseBody(whole.trim()), cut: !whole };
  }
  const body = parseBody(text);
  if (isObject(body)) return { body };
  // Prose is left unread on purpose, and holds no ID to lose.
  return { cut: matches(/^\s*[{[]/, text) || (truncated && !text) };
}

/** Reads the answer to a write that raised no error: what it created, or the record's own failure. */
export async function readSuccess(
  value: unknown,
  context: ReadContext,
  earlierIds?: ReadonlySet<string>,
): Promise<Created & { problem?: Problem }> {
  // gaxios has already read its Response, into `data`.
  const isUnread = isFetchResponse(value) && !("data" in value);
  const { body, cut } = isUnread ? await readBody(value) : { body: value, cut: false };
  if (cut) return { idLost: true };
  // A read may find a failed record, but a write that made one has failed.
  const { status, error } = asRecord(body);
  const isWrite = context.effect && context.effect !== "read";
  const failed = isWrite && error && matches(/^(?:failed|error)$/i, status);
  return failed ? { problem: toProblem({ error }, context) } : findCreated(body, earlierIds);
}
