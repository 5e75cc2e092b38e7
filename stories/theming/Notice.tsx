import "./notice.css";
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
import type { ComponentProps, ReactElement } from "react";
import { useStoryActions } from "../support/useStoryActions.js";

function HostButton({
  look,
  ...props
}: ComponentProps<"button"> & { look: "solid" | "outline" }): ReactElement {
  return <button className="host-button" data-look={look} {...props} />;
}

/** The kit's behaviour and wording, in a host's own classes and button. */
export function Notice({ problem }: { problem: Problem }): ReactElement {
  return (
    <ProblemRoot unstyled className="notice" problem={problem} {...useStoryActions()}>
      <ProblemTitle className="notice-title" />
      <ProblemDetail />
      <ProblemSteps className="notice-steps" />
      <ProblemFields />
      <ProblemLimit />
      <ProblemActions
        className="notice-actions"
        render={(props) => (
          <HostButton {...props} look={props["data-primary"] === "" ? "solid" : "outline"} />
        )}
      />
      <ProblemDetails />
    </ProblemRoot>
  );
}
