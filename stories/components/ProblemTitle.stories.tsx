import type { Meta, StoryObj } from "@storybook/react-vite";
import { type PartArgs, partStories } from "../support/partStories.js";

const { source, ...shared } = partStories({
  part: "ProblemTitle",
  description: "Swaps the heading for your own element. Spread the props onto it.",
  render: (props) => <h2 {...props} style={{ fontSize: "1.4em" }} />,
  code: '(props) => <h2 {...props} style={{ fontSize: "1.4em" }} />',
});

/** What went wrong, and in which operation. Keep it in every card: it names the card for screen readers. */
const meta = {
  ...shared,
  title: "Components/ProblemTitle",
  parameters: { docs: { source } },
} satisfies Meta<PartArgs>;
export default meta;

export const YourOwnElement: StoryObj<PartArgs> = { args: { render: true } };
