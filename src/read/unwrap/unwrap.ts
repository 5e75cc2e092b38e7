import { isProblem } from "../../problem/isProblem.js";
import { declaredEffect } from "../context.js";
import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import { asFailingStatus, type Fields, isError, isRecord } from "../values.js";
import { findEarlierRequest } from "./earlierRequests.js";
import { findMethod, findReply, holdsReply } from "./findReply.js";
import { isGraphqlQuery } from "./isGraphqlQuery.js";
import { readConnection } from "./readConnection.js";
import { readException } from "./readException.js";
import { readReply } from "./readReply.js";
import { readVetted } from "./strict.js";

/** A client may keep a 2xx or a redirect on the error of a connection that failed after it. */
function readHeldReply(failure: Fields, scope: Scope): Finding {
  const reply = findReply(failure);
  const fault =
    isError(failure) && !asFailingStatus(reply.status) && readConnection(failure, scope.context.signal);
  return fault
    ? { ...fault, outcome: "unknown", method: reply.method, body: failure }
    : readReply(reply, scope);
}

function readInside(failure: unknown, scope: Scope): Finding {
  if (isRecord(failure)) {
    if (isProblem(failure.problem)) return scope.read(failure.problem);
    if (holdsReply(failure)) return readHeldReply(failure, scope);
  }
  if (isError(failure)) {
    const finding = readException(failure, scope);
    finding.body = failure;
    finding.method = findMethod(failure);
    finding.earlierRequest = findEarlierRequest(failure) ?? finding.earlierRequest;
    return finding;
  }
  // An abort or a timeout keeps its name when it is copied or sent as JSON.
  const isNamed = isRecord(failure) && failure.name && !failure.status;
  const connection = isNamed ? readConnection(failure, scope.context.signal) : undefined;
  const finding = connection ?? readVetted(failure, scope);
  finding.body = failure;
  return finding;
}

/** Takes off whatever a client put around a failure, and reads what is inside. */
export function unwrap(failure: unknown, scope: Scope): Finding {
  const isQuery = isRecord(failure) && !declaredEffect(scope.context) && isGraphqlQuery(failure);
  // A query counts as a GET, whichever method carried it.
  return isQuery ? { ...readInside(failure, scope.asRead()), method: "GET" } : readInside(failure, scope);
}
