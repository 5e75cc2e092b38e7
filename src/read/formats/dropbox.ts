import { findDecisiveKind, findSuggestedKind } from "../classify/codes.js";
import { type Finding, merge } from "../finding.js";
import type { Scope } from "../scope.js";
import { matches } from "../values.js";
import { spellOut } from "../vocabulary.js";
import { readEnvelope } from "./envelope.js";
import type { Data } from "./format.js";

/** Dropbox answers most failures with a 409, and says which it was in a path of tags: `path/not_found/..`. */
export function readDropboxError({ body, fields }: Data, scope: Scope): Finding | undefined {
  if (!matches(/^(?:\w{1,99}\/){1,9}\.*$/, fields.errorsummary)) return;
  const { errorsummary, ...rest } = fields;
  const codes = String(errorsummary).split("/").slice(0, -1);
  const kind = scope.status === 409 ? (findDecisiveKind(codes) ?? findSuggestedKind(codes)) : undefined;
  return merge({ kind, codes: codes.toReversed() }, readEnvelope({ body, fields: rest }, scope), {
    detail: spellOut(codes.join(": ")),
  });
}
