import type { Meta, StoryObj } from "@storybook/react-vite";
import { type PartArgs, partStories } from "../support/partStories.js";

const { source, ...shared } = partStories({
  part: "ProblemActions",
  description:
    "Swaps each button for your own. Spread the props onto it, and style `aria-disabled` and `data-primary`.",
  render: (props) => <button {...props} style={{ borderRadius: 99 }} />,
  code: "(props) => <button {...props} style={{ borderRadius: 99 }} />",
});

/** The two or three safe next actions, and how the last one went. */
const meta = {
  ...shared,
  title: "Components/ProblemActions",
  parameters: { docs: { source } },
} satisfies Meta<PartArgs>;
export default meta;

export const YourOwnElement: StoryObj<PartArgs> = { args: { render: true } };
