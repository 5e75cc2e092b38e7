import type { Meta, StoryObj } from "@storybook/react-vite";
import {
  ProblemActions,
  ProblemDetail,
  ProblemDetails,
  ProblemFields,
  ProblemLimit,
  ProblemRoot,
  ProblemSteps,
  ProblemTitle,
} from "problem-ui";
import type { CardArgs } from "../support/cardStories.js";
import { document } from "../support/problems.js";
import { className, ROOT_PROPS, row } from "../support/propDocs.js";
import { Simulate } from "../support/Simulate.js";
import { element, file, handlersCode, readyProblem, showCode } from "../support/source.js";
import { SIMULATED } from "../support/useSimulation.js";

const PARTS = {
  ProblemTitle,
  ProblemDetail,
  ProblemSteps,
  ProblemFields,
  ProblemLimit,
  ProblemActions,
  ProblemDetails,
};
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

type Args = Omit<CardArgs, "context" | "variant" | "children"> & { children: typeof NAMES };

/**
 * Holds a card's state, for parts in any order. Each part is one element that takes native props and a `ref`, and
 * renders nothing when it has nothing to say. Only the title and the actions have a prop of their own.
 *
 * | Part | Element | Shows |
 * |---|---|---|
 * | `ProblemTitle` | a heading | What failed |
 * | `ProblemDetail` | `p` | Why, and what became of the work |
 * | `ProblemSteps` | `div` | Each step, and the IDs that were created |
 * | `ProblemFields` | `div` | The values that were turned down |
 * | `ProblemLimit` | `p` | Temporary or permanent, and the countdown |
 * | `ProblemActions` | `div` | The safe next actions |
 * | `ProblemDetails` | `details` | The reference and other diagnostics |
 */
const meta = {
  title: "Components/ProblemRoot",
  argTypes: {
    children: {
      ...row("ReactNode", "The parts, and any elements of your own.", "inline-check"),
      options: NAMES,
    },
    ...ROOT_PROPS,
    className,
  },
  render: ({ children, ...args }) => (
    <Simulate {...args}>
      {(props) => (
        <ProblemRoot {...args} {...props}>
          {children.map((name) => {
            const Part = PARTS[name];
            return <Part key={name} />;
          })}
        </ProblemRoot>
      )}
    </Simulate>
  ),
  parameters: {
    docs: {
      source: showCode(({ problem, handlers, children, ...values }: Args) => {
        const code = { problem: "problem", handlers: handlersCode(problem, handlers) };
        const parts = children.map((name) => element(name));
        return file(element("ProblemRoot", { code, values, children: parts }), readyProblem(problem));
      }),
    },
  },
} satisfies Meta<Args>;
export default meta;

export const EveryPart: StoryObj<Args> = {
  args: {
    children: NAMES,
    handlers: SIMULATED,
    problem: document(422, {
      detail: "The invoice has no lines to bill.",
      reference: "req_52d0",
      errors: [{ pointer: "/days", detail: "Must be at least 1." }],
      steps: [
        { label: "Create customer", status: "completed", id: "cus_4Q2m" },
        { label: "Create invoice", status: "failed" },
      ],
    }),
  },
};
