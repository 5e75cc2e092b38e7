import type { Meta, StoryObj } from "@storybook/react-vite";
import { type CardArgs, cardCode, cardStories } from "../support/cardStories.js";

/** The styled card for anything that was thrown, returned or fetched. It reads its input once, and redacts it. */
const meta = {
  ...cardStories,
  title: "Components/ProblemCard",
  parameters: { docs: { source: cardCode() } },
} satisfies Meta<CardArgs>;
export default meta;

type Story = StoryObj<CardArgs>;

const problem = { status: 502 };

/** A load changes nothing, so trying again is safe. */
export const FailedLoad: Story = {
  args: { problem, context: { effect: "read", operation: "Load invoices" } },
};

/** The same failure of a save may have gone through, so the card asks first. */
export const FailedSave: Story = {
  args: { problem, context: { operation: "Save invoice" }, handlers: ["retry"] },
};
