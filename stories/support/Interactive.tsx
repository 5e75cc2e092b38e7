import { ProblemCard, type ProblemCardProps } from "problem-ui";
import type { ReactElement } from "react";
import { useSimulation } from "./useSimulation.js";

/** A card whose every action runs. */
export function Interactive(props: ProblemCardProps): ReactElement {
  const [simulated, line] = useSimulation(props);
  return (
    <>
      <ProblemCard {...props} {...simulated} />
      {line}
    </>
  );
}
