import { isProblem } from "../../problem/isProblem.js";
import { readBatch } from "../batches/readBatch.js";
import { readGraphql } from "../batches/readGraphql.js";
import { asPart, descend, type Finding, merge, type Scope } from "../finding.js";
import { fieldsOf, isObject } from "../values.js";
import { readA2a, readMcp } from "./agentProtocols.js";
import { isFieldMap, readFieldMap } from "./fieldErrors.js";
import { readEnvelope, readList } from "./readEnvelope.js";
import { readStored } from "./readMembers.js";
import { readProse } from "./readProse.js";

/** Reads a body, or any part of one, by the family that its shape belongs to. */
export function readBody(body: unknown, outer: Scope): Finding {
  if (!body) return {};
  const scope = descend(outer);
  if (!scope) return { truncated: true };
  if (typeof body === "string") return readProse(body, scope);
  if (!isObject(body)) return {};
  if (isProblem(body)) return readStored(body);
  if (isProblem(body.problem)) return readStored(body.problem);
  if (isFieldMap(body, scope)) return readFieldMap(body, scope);
  if (Array.isArray(body)) return readBatch(body, scope) ?? readList(body, scope);

  const fields = fieldsOf(body);
  const protocol = readMcp(fields, scope) ?? readA2a(fields, scope) ?? readGraphql(fields, scope);
  if (protocol) return protocol;
  const batch = readBatch(fields, scope);
  if (!batch) return readEnvelope(body, fields, scope);
  // The batch has already read the envelope's list of errors, as its failed rows.
  const { errors: _rows, issues: _done, ...envelope } = fields;
  return merge(batch, asPart(readEnvelope(body, batch.kind ? envelope : fields, scope)));
}
