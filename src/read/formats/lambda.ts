import { asPart } from "../finding.js";
import { parseBody } from "../parse/parseBody.js";
import { asId, asText, type Fields, foldMembers } from "../values.js";
import type { Format } from "./format.js";

/** An AWS Lambda invocation that succeeded, of a function that threw. It may have done anything first. */
export const lambda: Format<Fields> = {
  match: ({ fields }) => !!fields.functionerror && fields,
  read({ payload, $metadata }, scope) {
    const { errortype, errormessage } = foldMembers(parseBody(payload));
    const thrown = new Error([errortype, errormessage].filter(asText).join(": "));
    return {
      ...asPart(scope.read(thrown)),
      outcome: "unknown",
      reference: asId(foldMembers($metadata).requestid),
    };
  },
};
