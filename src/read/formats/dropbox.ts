import { findDecisiveKind, findSuggestedKind } from "../classify/codes.js";
import { merge } from "../finding.js";
import { matches } from "../values.js";
import { spellOut } from "../vocabulary.js";
import { envelope } from "./envelope.js";
import type { Data, Format } from "./format.js";

/** Dropbox answers most failures with a 409, and says which it was in a path of tags: `path/not_found/..`. */
export const dropbox: Format<Data> = {
  match: (data) => matches(/^(?:\w{1,99}\/){1,9}\.*$/, data.fields.errorsummary) && data,
  read({ body, fields: { errorsummary, ...fields } }, scope) {
    const codes = String(errorsummary).split("/").slice(0, -1);
    const kind = scope.status === 409 ? (findDecisiveKind(codes) ?? findSuggestedKind(codes)) : undefined;
    return merge({ kind, codes: codes.toReversed() }, envelope.read({ body, fields }, scope), {
      detail: spellOut(codes.join(": ")),
    });
  },
};
