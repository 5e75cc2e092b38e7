import {
  type Problem,
  ProblemActions,
  ProblemDetail,
  ProblemDetails,
  ProblemFields,
  ProblemLimit,
  ProblemRoot,
  ProblemSteps,
  ProblemTitle,
} from "problem-ui";
import type { ReactElement } from "react";
import { useStoryActions } from "../support/useStoryActions.js";

/** The kit's own look, with what to do put before the explanation. */
export function ActionsFirst({ problem }: { problem: Problem }): ReactElement {
  return (
    <ProblemRoot problem={problem} {...useStoryActions()}>
      <ProblemTitle />
      <ProblemLimit />
      <ProblemActions />
      <ProblemDetail style={{ marginTop: 14, paddingTop: 12, borderTop: "1px solid var(--pui-line)" }} />
      <ProblemSteps />
      <ProblemFields />
      <ProblemDetails />
    </ProblemRoot>
  );
}
