import { asPart, type Finding } from "../finding.js";
import { parseBody } from "../parse/parseBody.js";
import type { Scope } from "../scope.js";
import { asId, asText, foldMembers } from "../values.js";
import type { Data } from "./format.js";

/** An AWS Lambda invocation that succeeded, of a function that threw. It may have done anything first. */
export function readLambdaCrash({ fields }: Data, scope: Scope): Finding | undefined {
  if (!fields.functionerror) return;
  const { errortype, errormessage } = foldMembers(parseBody(fields.payload));
  const thrown = new Error([errortype, errormessage].filter(asText).join(": "));
  return {
    ...asPart(scope.read(thrown)),
    outcome: "unknown",
    reference: asId(foldMembers(fields.$metadata).requestid),
  };
}
