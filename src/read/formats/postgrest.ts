import type { ProblemKind } from "../../problem/problem.js";
import { merge } from "../finding.js";
import { says } from "../typography.js";
import { matches } from "../values.js";
import { envelope } from "./envelope.js";
import type { Data, Format } from "./format.js";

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
export const postgrest: Format<Data> = {
  match: (data) => "hint" in data.body && matches(/^(?:PGRST\d{3}|[\dA-Z]{5})$/, data.body.code) && data,
  read(data, scope) {
    const { code, details } = data.fields;
    // Supabase makes this refusal up for `maybeSingle()`, after the server has answered with its rows.
    const isMadeUp = code === "PGRST116" && says(/^Results contain/, details);
    return merge(
      {
        likely: CODES.find(([, codes]) => matches(codes, code))?.[0],
        outcome: isMadeUp ? "unknown" : undefined,
      },
      envelope.read(data, scope),
    );
  },
};
