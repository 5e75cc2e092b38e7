import { isProblem } from "../problem/isProblem.js";
import type { Problem } from "../problem/problem.js";
import type { CardChoice, Checkpoint } from "./protocol.js";

/** A [Standard Schema](https://standardschema.dev), which the AI SDK takes wherever it takes Zod. */
export interface StandardSchema<Value> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => { value: Value } | { issues: { message: string }[] };
    readonly types?: { input: Value; output: Value };
  };
}

/** Only the outline is checked here. Each member is checked and redacted when it is read. */
function schema<Value>(
  name: string,
  fits: (value: Record<string, unknown>) => boolean,
): StandardSchema<Value> {
  const validate = (value: unknown) =>
    fits(Object(value))
      ? { value: value as Value }
      : { issues: [{ message: `Expected ${name} of problem-ui.` }] };
  return { "~standard": { version: 1, vendor: "problem-ui", validate } };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isChoice = (value: unknown): boolean => isObject(value) && typeof value.action === "string";

/** Our data parts, for a typed `UIMessage`. */
export type ProblemDataParts = { problem: Problem; "problem-checkpoint": Checkpoint };

/** Our member of a user message's metadata. */
export interface ProblemMetadata {
  problem?: CardChoice;
}

/** For `dataSchemas` and `dataPartSchemas`. Spread it beside your own. */
export const problemDataSchemas: {
  [Name in keyof ProblemDataParts]: StandardSchema<ProblemDataParts[Name]>;
} = {
  problem: schema("a Problem", isProblem),
  "problem-checkpoint": schema("a checkpoint", ({ intent, step, reply }) =>
    isObject(intent ?? step ?? reply),
  ),
};

/** For `metadataSchema` and `messageMetadataSchema`. It lets other members, and no metadata at all, through. */
export const problemMetadataSchema: StandardSchema<ProblemMetadata | undefined> = schema(
  "a choice on a card",
  ({ problem }) => problem === undefined || isChoice(problem) || isObject(Object(problem).absent),
);
