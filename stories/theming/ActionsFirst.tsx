import {
  ProblemActions,
  ProblemDetail,
  ProblemDetails,
  ProblemFields,
  ProblemLimit,
  ProblemRoot,
  type ProblemRootProps,
  ProblemSteps,
  ProblemTitle,
} from "problem-ui";
import type { ReactElement } from "react";

/** The kit's own look, with what to do put before the explanation. */
export function ActionsFirst(props: ProblemRootProps): ReactElement {
  return (
    <ProblemRoot {...props}>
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
