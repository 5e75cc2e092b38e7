import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import { foldMembers, isObject } from "../values.js";
import { a2a } from "./a2a.js";
import { batch, countedBatch } from "./batch/batch.js";
import { dropbox } from "./dropbox.js";
import { envelope } from "./envelope.js";
import { errorList } from "./errorList.js";
import { fieldMap } from "./fieldMap.js";
import type { Format } from "./format.js";
import { graphql } from "./graphql.js";
import { lambda } from "./lambda.js";
import { mcpElicitation, mcpResult } from "./mcp.js";
import { postgrest } from "./postgrest.js";
import { storedProblem } from "./storedProblem.js";
import { readText } from "./text/readText.js";
import { toolMessage } from "./toolMessage.js";

/** The most specific first. The last takes any object. */
const FORMATS: Format[] = [
  storedProblem,
  fieldMap,
  mcpElicitation,
  mcpResult,
  a2a,
  toolMessage,
  graphql,
  lambda,
  postgrest,
  dropbox,
  batch,
  countedBatch,
  errorList,
  envelope,
];

/** Reads a body, or any part of one, with the first format that applies. */
export function readFormat(body: unknown, scope: Scope): Finding {
  if (typeof body === "string") return readText(body, scope);
  if (!isObject(body)) return {};
  const data = { body, fields: foldMembers(body) };
  for (const format of FORMATS) {
    const match = format.match(data, scope);
    if (match) return format.read(match, scope);
  }
  return {};
}
