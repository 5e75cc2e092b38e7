import type { ProblemKind } from "../../problem/problem.js";
import { GRPC_CODES } from "../classify/codes.js";
import type { Finding } from "../finding.js";
import { parseDelay } from "../parse/delays.js";
import { toPointer } from "../parse/toPointer.js";
import { says } from "../typography.js";
import { asFailingStatus, asFlag, asId, asList, asRecord, asText, type Fields, matches } from "../values.js";
import { type ByRole, isCode } from "../vocabulary.js";

function readCodes({ code, details }: Fields, byRole: ByRole): string[] {
  const grpc = details ? GRPC_CODES[Number(asId(code))] : undefined;
  const codes = grpc ? [grpc] : [];
  for (const value of byRole.code ?? []) {
    const candidate = asId(value);
    // AWS qualifies its codes with a namespace.
    if (isCode(candidate) && !asFailingStatus(candidate)) codes.push(candidate.replace(/^[\w.]+#/, ""));
  }
  return codes;
}

function readVendorKind({ blockreason, code, message }: Fields): ProblemKind | undefined {
  // Gemini turned the prompt down.
  if (blockreason) return "restricted";
  // -32001 is a timeout in the MCP SDK, but a missing task in A2A.
  if (asId(code) === "-32001" && says(/timed? ?out/i, message)) return "timeout";
}

/** What an envelope can state in members of its own. */
export function readFacts(fields: Fields, byRole: ByRole, now: number): Finding {
  const { reference, retryable, delay, policy, scopes, link } = byRole;
  const path = asText(fields.pointer ?? fields.param ?? fields.field);
  const facts: Finding = {
    kind: readVendorKind(fields),
    codes: readCodes(fields, byRole),
    reference: asId(reference?.[0]),
    delay: parseDelay(fields.retryafterms, now, 1) ?? parseDelay(delay?.[0], now),
    // Google lists its links.
    link: asText(link?.[0] ?? asRecord(asList(fields.links)[0]).url),
  };
  if (path) facts.errors = [{ pointer: toPointer(path) }];
  // The AI SDK's errors set this flag from the status alone.
  if (retryable && !matches(/^AI_/, fields.name)) facts.retryable = asFlag(retryable[0]);
  if (policy?.flat().some((name) => matches(/per.?day|daily/i, name))) facts.dailyCap = true;
  if (scopes) facts.scopes = asText(scopes[0])?.split(/[\s,]+/) ?? (scopes[0] as string[]);
  if (fields.statusurl) facts.actions = [{ kind: "check_status", href: asText(fields.statusurl) }];
  return facts;
}
