import { isProblem } from "../../problem/isProblem.js";
import { readStated } from "../members.js";
import { parseBody } from "../parse/parseBody.js";
import { type Fields, failingStatusOf, isRecord, matches, recordOf } from "../values.js";
import { TYPE_URI } from "./document.js";
import type { Format } from "./format.js";

/** The least that a tool in another language has to send. */
function isDocument(value: unknown): boolean {
  const { type, title, status } = recordOf(value);
  return !!(title && (failingStatusOf(status) || matches(TYPE_URI, type)));
}

/** A Problem, alone or as `{ problem, result }`. A record that merely stores one is data. */
export function carriesProblem(value: unknown): boolean {
  if (isProblem(value)) return true;
  return isRecord(value) && !("id" in value) && (isProblem(value.problem) || isDocument(value.problem));
}

/**
 * Whether a text is the JSON of a Problem, perhaps encoded twice. Any other text may be a file or a page
 * that was read without trouble, whatever it holds.
 */
export const isProblemText = (text: unknown): boolean =>
  matches(/"(?:recovery|problem)\\?"/, text) && carriesProblem(parseBody(parseBody(text)));

/** A finished Problem. It is not classified again, but it is still checked and redacted. */
export const storedProblem: Format<Fields> = {
  match: ({ body }) => [body, body.problem].find(isProblem),
  read: (problem) => Object.assign(readStated(problem), { form: "problem", body: problem }),
};
