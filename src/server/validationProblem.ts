import type { Problem } from "../problem/problem.js";
import { toProblem } from "../read/toProblem.js";

/** An issue of any Standard Schema library, such as Zod, Valibot or ArkType. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** The endings in which these libraries quote the value. Zod's "received string" names only a type. */
const ECHO =
  /(?:[:,]| but) received (?!(?:string|number|boolean|object|array|null|undefined)$).*$| \(was .*\)$/is;

/** One 422 that names every field at once, and repeats none of the values that were sent. */
export function validationProblem(issues: readonly SchemaIssue[]): Problem {
  const plain = issues.map(({ message, path = [] }) => ({
    message: message.replace(ECHO, ""),
    path: Array.from(path, (segment) => (typeof segment === "object" ? segment.key : segment)),
  }));
  return toProblem({ status: 422, issues: plain });
}
