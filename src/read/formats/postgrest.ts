import type { ProblemKind } from "../../problem/problem.js";
import { type Finding, merge } from "../finding.js";
import type { Scope } from "../scope.js";
import { says } from "../typography.js";
import { matches } from "../values.js";
import { readEnvelope } from "./envelope.js";
import type { Data } from "./format.js";

/** Its own codes and PostgreSQL's. Supabase throws them without the status that they came with. */
const CODES: [ProblemKind, RegExp][] = [
  ["unavailable", /^(?:PGRST0|08|53)/],
  ["unauthenticated", /^PGRST3/],
  ["not_found", /^(?:PGRST20[25]|42P01|42883)/],
  ["conflict", /^23503/],
  ["busy", /^(?:40001|55P03)/],
  ["timeout", /^57014/],
  ["invalid_input", /^(?:PGRST|2[23]|42703|P0001)/],
];

/** An error of PostgREST, which Supabase is built on. */
export function readPostgrestError(data: Data, scope: Scope): Finding | undefined {
  const { code, details } = data.body;
  if (!("hint" in data.body && matches(/^(?:PGRST\d{3}|[\dA-Z]{5})$/, code))) return;
  const likely = CODES.find(([, codes]) => matches(codes, code))?.[0];
  // Supabase makes this refusal up for `maybeSingle()`, after the server has answered with its rows.
  const isMadeUp = code === "PGRST116" && says(/^Results contain/, details);
  return merge({ likely, outcome: isMadeUp ? "unknown" : undefined }, readEnvelope(data, scope));
}
