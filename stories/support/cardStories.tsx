import type { Meta } from "@storybook/react-vite";
import type { ProblemCardProps, ProblemHandlers } from "problem-ui";
import { toProblem } from "problem-ui/core";
import type { ReactElement } from "react";
import { Interactive } from "./Interactive.js";
import { CARD_PROPS, className } from "./propDocs.js";
import { element, file, handlersCode, literal, showCode } from "./source.js";
import { type HandlerName, only, SIMULATED } from "./useSimulation.js";

/** A control cannot hold functions, so `handlers` names the ones that exist. */
export type CardArgs = Omit<ProblemCardProps, "handlers"> & { handlers: HandlerName[] };

/** The card starts again when it is given another problem or state. */
export function renderCard({ handlers, ...props }: CardArgs, own?: ProblemHandlers): ReactElement {
  const key = JSON.stringify([props.problem, props.state]);
  return <Interactive key={key} {...props} handlers={{ ...own, ...only(handlers) }} />;
}

interface Additions {
  /** Code for the handlers that the story does not simulate. */
  written?: Record<string, string>;
  /** Imports or a comment. */
  above?: string;
}

export function cardCode({ written, above }: Additions = {}): object {
  return showCode(({ problem, handlers, ...values }: CardArgs) => {
    const code = {
      problem: "problem",
      handlers: handlersCode(toProblem(problem, values.context), handlers, written),
    };
    return file(element("ProblemCard", { code, values }), above, `const problem = ${literal(problem)};`);
  });
}

/** What the stories of `ProblemCard` share. */
export const cardStories = {
  args: { problem: undefined, handlers: SIMULATED },
  argTypes: { ...CARD_PROPS, className },
  render: (args) => renderCard(args),
} satisfies Meta<CardArgs>;

/** For a story that is a component of its own: its file is the code, and only the named controls reach it. */
export function ownFile(code: string, ...controls: (keyof CardArgs)[]): object {
  return { docs: { source: showCode(() => code) }, controls: { include: controls } };
}
