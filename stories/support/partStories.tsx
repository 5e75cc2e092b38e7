import type { Meta } from "@storybook/react-vite";
import { ProblemActions, ProblemLimit, ProblemRoot, ProblemTitle } from "problem-ui";
import type { ReactElement } from "react";
import { document } from "./problems.js";
import { className, row } from "./propDocs.js";
import { Simulate } from "./Simulate.js";
import { element, file, handlersCode, readyProblem, showCode } from "./source.js";

export interface PartArgs {
  render: boolean;
  className?: string;
}

interface Swap {
  part: "ProblemTitle" | "ProblemActions";
  description: string;
  render: (props: object) => ReactElement;
  /** The same function as a user would write it. */
  code: string;
}

const PARTS = { ProblemTitle, ProblemLimit, ProblemActions };
const problem = document(429);

/** What the stories of the two parts with a `render` prop share. */
export function partStories({ part, description, render, code }: Swap): Meta<PartArgs> & { source: object } {
  function write({ render: isSwapped, ...values }: PartArgs): string {
    const own = { code: { render: isSwapped ? code : undefined }, values };
    const children = Object.keys(PARTS).map((name) => element(name, name === part ? own : {}));
    const root = { problem: "problem", handlers: handlersCode(problem, ["retry"]) };
    return file(element("ProblemRoot", { code: root, children }), readyProblem(problem));
  }

  return {
    argTypes: { render: row("(props) => ReactElement", description, "boolean"), className },
    source: showCode(write),
    render: (args) => (
      <Simulate problem={problem} handlers={["retry"]}>
        {(props) => (
          <ProblemRoot {...props}>
            {Object.entries(PARTS).map(([name, Part]) => (
              <Part
                key={name}
                {...(name === part && { ...args, render: args.render ? render : undefined })}
              />
            ))}
          </ProblemRoot>
        )}
      </Simulate>
    ),
  };
}
