import { GRPC_CODES } from "../classify/codes.js";
import { type Finding, merge } from "../finding.js";
import { delayOf } from "../parse/delays.js";
import { toPointer } from "../parse/toPointer.js";
import { says } from "../typography.js";
import { type Fields, failingStatusOf, flagOf, idOf, listOf, matches, recordOf, textOf } from "../values.js";
import { isCode, type Parts } from "../vocabulary.js";

type Fact = (fields: Fields, parts: Parts, now: number) => Finding | undefined;

function readCodes({ code, details }: Fields, parts: Parts): Finding {
  const grpc = details ? GRPC_CODES[Number(idOf(code))] : undefined;
  const codes = grpc ? [grpc] : [];
  for (const value of parts.code ?? []) {
    const candidate = idOf(value);
    // AWS qualifies its codes with a namespace.
    if (isCode(candidate) && !failingStatusOf(candidate)) codes.push(candidate.replace(/^[\w.]+#/, ""));
  }
  return { codes };
}

/** What an envelope can state in members of its own. */
const FACTS: Fact[] = [
  readCodes,

  ({ pointer, param, field }) => {
    const path = textOf(pointer ?? param ?? field);
    return path ? { errors: [{ pointer: toPointer(path) }] } : undefined;
  },

  (_fields, { reference }) => reference && { reference: idOf(reference[0]) },

  // The AI SDK's errors set this flag from the status alone.
  ({ name }, { retryable }) =>
    retryable && !matches(/^AI_/, name) ? { retryable: flagOf(retryable[0]) } : undefined,

  ({ retryafterms }, { delay }, now) =>
    retryafterms || delay ? { delay: delayOf(retryafterms, now, 1) ?? delayOf(delay?.[0], now) } : undefined,

  (_fields, { policy }) =>
    policy?.flat().some((name) => matches(/per.?day|daily/i, name)) ? { dailyCap: true } : undefined,

  (_fields, { scopes }) =>
    scopes && { scopes: textOf(scopes[0])?.split(/[\s,]+/) ?? (scopes[0] as string[]) },

  // Google lists its links.
  ({ links }, { link }) =>
    link || links ? { link: textOf(link?.[0] ?? recordOf(listOf(links)[0]).url) } : undefined,

  ({ statusurl }) =>
    statusurl ? { actions: [{ kind: "check_status", href: textOf(statusurl) }] } : undefined,

  // Gemini turned the prompt down.
  ({ blockreason }) => (blockreason ? { kind: "restricted" } : undefined),

  // -32001 is a timeout in the MCP SDK, but a missing task in A2A.
  ({ code, message }) =>
    idOf(code) === "-32001" && says(/timed? ?out/i, message) ? { kind: "timeout" } : undefined,
];

export const readFacts = (fields: Fields, parts: Parts, now: number): Finding =>
  merge(...FACTS.map((fact) => fact(fields, parts, now)));
