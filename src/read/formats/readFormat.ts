import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import { foldMembers, isObject } from "../values.js";
import { readTask } from "./a2a.js";
import { readBatch, readCountedBatch } from "./batch/batch.js";
import { readDropboxError } from "./dropbox.js";
import { readEnvelope } from "./envelope.js";
import { readBareIssues, readListBody } from "./errorList.js";
import { readFieldMapBody } from "./fieldMap.js";
import type { Format } from "./format.js";
import { readGraphql } from "./graphql.js";
import { readLambdaCrash } from "./lambda.js";
import { readElicitation, readMcpResult } from "./mcp.js";
import { readPostgrestError } from "./postgrest.js";
import { readStoredProblem } from "./storedProblem.js";
import { readText } from "./text/readText.js";
import { readToolMessage } from "./toolMessage.js";

/** The most specific first. */
const FORMATS: Format[] = [
  readStoredProblem,
  readFieldMapBody,
  readElicitation,
  readMcpResult,
  readTask,
  readToolMessage,
  readGraphql,
  readLambdaCrash,
  readPostgrestError,
  readDropboxError,
  readBatch,
  readCountedBatch,
  readBareIssues,
  readListBody,
];

/** Reads a body, or any part of one, with the first format that applies. */
export function readFormat(body: unknown, scope: Scope): Finding {
  if (typeof body === "string") return readText(body, scope);
  if (!isObject(body)) return {};
  const data = { body, fields: foldMembers(body) };
  for (const format of FORMATS) {
    const finding = format(data, scope);
    if (finding) return finding;
  }
  return readEnvelope(data, scope);
}
