"use client";

import { forwardRef } from "react";
import type { Problem } from "../problem/problem.js";
import { ProblemActions } from "./parts/ProblemActions.js";
import { ProblemDetail } from "./parts/ProblemDetail.js";
import { ProblemDetails } from "./parts/ProblemDetails.js";
import { ProblemFields } from "./parts/ProblemFields.js";
import { ProblemLimit } from "./parts/ProblemLimit.js";
import { ProblemRoot, type ProblemRootProps } from "./parts/ProblemRoot.js";
import { ProblemSteps } from "./parts/ProblemSteps.js";
import { ProblemTitle } from "./parts/ProblemTitle.js";

export interface ProblemViewProps extends Omit<ProblemRootProps, "problem" | "children"> {
  /** A Problem that one of the readers made. A falsy value shows nothing. */
  problem: Problem | false | null | undefined;
  /** Defaults to `card`. */
  variant?: "card" | "banner";
}

// Made once, so that React passes over the parts whenever only the parent has rendered.
const LAYOUTS = {
  card: (
    <>
      <ProblemTitle />
      <ProblemDetail />
      <ProblemSteps />
      <ProblemFields />
      <ProblemLimit />
      <ProblemActions />
      <ProblemDetails />
    </>
  ),
  banner: (
    <>
      <div data-part="body">
        <ProblemTitle />
        <ProblemLimit />
        <ProblemDetail />
        <ProblemSteps />
        <ProblemFields />
        <ProblemDetails />
      </div>
      <ProblemActions />
    </>
  ),
};

/** The styled card or banner for a ready Problem. It bundles no readers. */
export const ProblemView = forwardRef<HTMLDivElement, ProblemViewProps>(function ProblemView(
  { problem, variant = "card", ...props },
  ref,
) {
  if (!problem) return null;
  return (
    <ProblemRoot data-variant={variant} {...props} problem={problem} ref={ref}>
      {LAYOUTS[variant]}
    </ProblemRoot>
  );
});
