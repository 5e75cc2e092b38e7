import type { ProblemRootProps } from "problem-ui";
import { toProblem } from "problem-ui/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { type HandlerName, only, useSimulation } from "./useSimulation.js";

interface SimulateProps {
  problem: unknown;
  handlers: HandlerName[];
  state?: ProblemRootProps["state"];
  children: (props: Required<Pick<ProblemRootProps, "problem" | "handlers" | "state">>) => ReactNode;
}

function Simulation({ problem: failure, handlers, state, children }: SimulateProps): ReactElement {
  const [problem] = useState(() => toProblem(failure));
  const [simulated, line] = useSimulation({ handlers: only(handlers), state });
  return (
    <>
      {children({ problem, ...simulated })}
      {line}
    </>
  );
}

/** The same as `Interactive`, for whatever takes a ready Problem. It starts again when a control changes. */
export function Simulate(props: SimulateProps): ReactElement {
  return <Simulation key={JSON.stringify([props.problem, props.state])} {...props} />;
}
