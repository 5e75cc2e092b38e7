import type { Meta, StoryObj } from "@storybook/react-vite";
import { ProblemView } from "problem-ui";
import type { CardArgs } from "../support/cardStories.js";
import { document } from "../support/problems.js";
import { className, VIEW_PROPS } from "../support/propDocs.js";
import { Simulate } from "../support/Simulate.js";
import { element, file, handlersCode, readyProblem, showCode } from "../support/source.js";
import { SIMULATED } from "../support/useSimulation.js";

type Args = Omit<CardArgs, "context">;

/** The same look as `ProblemCard`, for a Problem that is already read. It bundles no readers. */
const meta = {
  title: "Components/ProblemView",
  argTypes: { ...VIEW_PROPS, className },
  render: (args) => <Simulate {...args}>{(props) => <ProblemView {...args} {...props} />}</Simulate>,
  parameters: {
    docs: {
      source: showCode(({ problem, handlers, ...values }: Args) => {
        const code = { problem: "problem", handlers: handlersCode(problem, handlers) };
        return file(element("ProblemView", { code, values }), readyProblem(problem));
      }),
    },
  },
} satisfies Meta<Args>;
export default meta;

export const Basic: StoryObj<Args> = {
  args: { problem: document(401, { detail: "Your session ended." }), handlers: SIMULATED },
};
