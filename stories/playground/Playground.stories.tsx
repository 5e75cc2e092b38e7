import type { Meta, StoryObj } from "@storybook/react-vite";
import { Playground } from "./Playground.js";
import { SAMPLES } from "./samples.js";

/** Paste a reply from your own API. It is read in this page, and sent nowhere. */
const meta = {
  title: "Playground",
  component: Playground,
  globals: { width: "960px" },
  parameters: { controls: { disable: true } },
  tags: ["!autodocs"],
} satisfies Meta<typeof Playground>;
export default meta;

type Story = StoryObj<typeof meta>;

export const PasteAReply: Story = { args: { initial: SAMPLES["429 with no delay"] }, tags: ["main"] };
export const LeakedInternals: Story = { args: { initial: SAMPLES["Leaky 500"] } };
export const CompleteContract: Story = { args: { initial: SAMPLES["Complete contract"] } };
