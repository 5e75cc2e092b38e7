import { GRPC_CODES } from "../classify/codes.js";
import { type Finding, merge } from "../finding.js";
import { parseDelay } from "../parse/delays.js";
import { toPointer } from "../parse/toPointer.js";
import { says } from "../typography.js";
import { asFailingStatus, asFlag, asId, asList, asRecord, asText, type Fields, matches } from "../values.js";
import { type ByRole, isCode } from "../vocabulary.js";

type Fact = (fields: Fields, byRole: ByRole, now: number) => Finding | undefined;

function readCodes({ code, details }: Fields, byRole: ByRole): Finding {
  const grpc = details ? GRPC_CODES[Number(asId(code))] : undefined;
  const codes = grpc ? [grpc] : [];
  for (const value of byRole.code ?? []) {
    const candidate = asId(value);
    // AWS qualifies its codes with a namespace.
    if (isCode(candidate) && !asFailingStatus(candidate)) codes.push(candidate.replace(/^[\w.]+#/, ""));
  }
  return { codes };
}

/** What an envelope can state in members of its own. */
const FACTS: Fact[] = [
  readCodes,

  ({ pointer, param, field }) => {
    const path = asText(pointer ?? param ?? field);
    return path ? { errors: [{ pointer: toPointer(path) }] } : undefined;
  },

  (_fields, { reference }) => reference && { reference: asId(reference[0]) },

  // The AI SDK's errors set this flag from the status alone.
  ({ name }, { retryable }) =>
    retryable && !matches(/^AI_/, name) ? { retryable: asFlag(retryable[0]) } : undefined,

  ({ retryafterms }, { delay }, now) =>
    retryafterms || delay
      ? { delay: parseDelay(retryafterms, now, 1) ?? parseDelay(delay?.[0], now) }
      : undefined,

  (_fields, { policy }) =>
    policy?.flat().some((name) => matches(/per.?day|daily/i, name)) ? { dailyCap: true } : undefined,

  (_fields, { scopes }) =>
    scopes && { scopes: asText(scopes[0])?.split(/[\s,]+/) ?? (scopes[0] as string[]) },

  // Google lists its links.
  ({ links }, { link }) =>
    link || links ? { link: asText(link?.[0] ?? asRecord(asList(links)[0]).url) } : undefined,

  ({ statusurl }) =>
    statusurl ? { actions: [{ kind: "check_status", href: asText(statusurl) }] } : undefined,

  // Gemini turned the prompt down.
  ({ blockreason }) => (blockreason ? { kind: "restricted" } : undefined),

  // -32001 is a timeout in the MCP SDK, but a missing task in A2A.
  ({ code, message }) =>
    asId(code) === "-32001" && says(/timed? ?out/i, message) ? { kind: "timeout" } : undefined,
];

export const readFacts = (fields: Fields, byRole: ByRole, now: number): Finding =>
  merge(...FACTS.map((fact) => fact(fields, byRole, now)));
