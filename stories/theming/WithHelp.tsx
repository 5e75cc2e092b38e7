import {
  ProblemActions,
  ProblemDetail,
  ProblemLimit,
  ProblemRoot,
  type ProblemRootProps,
  ProblemSteps,
  ProblemTitle,
  useProblemCard,
} from "problem-ui";
import type { ReactNode } from "react";

/** It goes as soon as the card learns that the cause is fixed. */
function AccessHelp(): ReactNode {
  const { problem, tone } = useProblemCard();
  if (problem.kind !== "forbidden" || tone !== "blocked") return null;
  return <p style={{ marginTop: 10 }}>Your workspace’s owners usually answer within an hour.</p>;
}

export function WithHelp(props: ProblemRootProps): ReactNode {
  return (
    <ProblemRoot {...props}>
      <ProblemTitle />
      <ProblemDetail />
      <ProblemSteps />
      <ProblemLimit />
      <AccessHelp />
      <ProblemActions />
    </ProblemRoot>
  );
}
