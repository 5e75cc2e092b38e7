import { isProblem } from "../../problem/isProblem.js";
import { isAnswer, isBare } from "../detect/isAnswer.js";
import type { Finding } from "../finding.js";
import { readStated } from "../members.js";
import { parseBody } from "../parse/parseBody.js";
import { asFailingStatus, asRecord, type Fields, foldMembers, isRecord, matches } from "../values.js";
import type { Data } from "./format.js";

/** `{ problem }` with a plain RFC 9457 document, which is the least that a tool has to send. A record that stores one is data. */
function carriesDocument(carrier: Fields): boolean {
  const { problem, result: _result, ...others } = carrier;
  const { type, title, status, detail } = asRecord(problem);
  const hasType = matches(/^\w+:/, type);
  const isDocument = asFailingStatus(status) ? hasType || title || detail : hasType && (title || detail);
  if (!isDocument) return false;
  const beside = foldMembers(others);
  return isBare(beside) && isAnswer(beside);
}

/** A Problem, alone or as `{ problem, result }`. A record that merely stores one is data. */
export function carriesProblem(value: unknown): boolean {
  if (isProblem(value)) return true;
  return isRecord(value) && !("id" in value) && (isProblem(value.problem) || carriesDocument(value));
}

/**
 * Whether a text is the JSON of a Problem, perhaps encoded twice. Any other text may be a file or a page
 * that was read without trouble, whatever it holds.
 */
export const isProblemText = (text: unknown): boolean =>
  matches(/"(?:recovery|problem)\\?"/, text) && carriesProblem(parseBody(parseBody(text)));

/** A finished Problem. It is not classified again, but it is still checked and redacted. */
export function readStoredProblem({ body }: Data): Finding | undefined {
  // Mastra sends a thrown ProblemError as the cause of its own.
  const problem = [body, body.problem, asRecord(body.cause).problem].find(isProblem);
  return problem && { form: "problem", body: problem, ...readStated(problem) };
}
