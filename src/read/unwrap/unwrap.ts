import { isProblem } from "../../problem/isProblem.js";
import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import { isError, isRecord } from "../values.js";
import { findEarlierRequests } from "./earlierRequests.js";
import { findMethod, findReply, holdsReply } from "./findReply.js";
import { readConnection } from "./readConnection.js";
import { readException } from "./readException.js";
import { readReply } from "./readReply.js";
import { withholdUnvetted } from "./strict.js";

/** Takes off whatever a client put around a failure, and reads what is inside. */
export function unwrap(failure: unknown, scope: Scope): Finding {
  if (isRecord(failure)) {
    if (isProblem(failure.problem)) return scope.read(failure.problem);
    if (holdsReply(failure)) return readReply(findReply(failure), scope);
  }
  if (isError(failure)) {
    const request = { body: failure, method: findMethod(failure), ...findEarlierRequests(failure) };
    return Object.assign(readException(failure, scope), request);
  }
  // An abort or a timeout keeps its name when it is copied or sent as JSON.
  const isNamed = isRecord(failure) && failure.name && !failure.status;
  const connection = isNamed ? readConnection(failure, scope.context.signal) : undefined;
  return Object.assign(connection ?? withholdUnvetted(scope.read(failure), failure, scope), {
    body: failure,
  });
}
