import { ProblemCard, type ProblemCardProps } from "problem-ui";
import type { ReactElement } from "react";
import { useStoryActions } from "./useStoryActions.js";

/** A card whose every action runs. */
export function Interactive(props: ProblemCardProps): ReactElement {
  return <ProblemCard {...props} {...useStoryActions(props)} />;
}
