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
import type { ComponentProps, ReactElement } from "react";

function HostButton({
  look,
  ...props
}: ComponentProps<"button"> & { look: "solid" | "outline" }): ReactElement {
  return <button className="host-button" data-look={look} {...props} />;
}

/** The kit's behaviour and wording, in a host's own classes and button. */
export function Notice(props: ProblemRootProps): ReactElement {
  return (
    <ProblemRoot unstyled className="notice" {...props}>
      <ProblemTitle className="notice-title" />
      <ProblemDetail />
      <ProblemSteps className="notice-steps" />
      <ProblemFields />
      <ProblemLimit />
      <ProblemActions
        className="notice-actions"
        render={(button) => (
          <HostButton {...button} look={button["data-primary"] === "" ? "solid" : "outline"} />
        )}
      />
      <ProblemDetails />
    </ProblemRoot>
  );
}
