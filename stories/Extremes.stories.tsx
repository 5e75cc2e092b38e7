import type { Meta, StoryObj } from "@storybook/react-vite";
import { LongTranscript } from "./examples/LongTranscript.js";
import longTranscript from "./examples/LongTranscript.tsx?raw";
import { type CardArgs, cardCode, cardStories, ownFile } from "./support/cardStories.js";
import { document } from "./support/problems.js";

/** Content that is too long, too much or missing. */
const meta = {
  ...cardStories,
  title: "Extremes",
  parameters: { docs: { source: cardCode() } },
} satisfies Meta<CardArgs>;
export default meta;

type Story = StoryObj<CardArgs>;

export const VeryLongIds: Story = {
  args: {
    problem: document(429, {
      reference: "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01",
      steps: [
        {
          label: "Create the storage bucket for the quarterly finance exports",
          status: "completed",
          id: "projects/northern-lights-204816/locations/europe-west4/buckets/quarterly-finance-exports-2027",
        },
        { label: "Grant access", status: "failed" },
      ],
    }),
  },
  tags: ["main"],
};

const row = (_: unknown, index: number) => {
  const label = `Contact ${index + 1}`;
  if (index % 100 === 99) return { label, status: "failed", detail: "This contact already exists." };
  if (index % 2) return { label, status: "failed", detail: "The email address is missing." };
  return { label, status: "completed", id: `con_${4000 + index}` };
};

export const ThousandSteps: Story = {
  args: {
    problem: document(422, {
      title: "Some contacts were not imported",
      steps: Array.from({ length: 1000 }, row),
    }),
  },
};

export const FiftyFieldErrors: Story = {
  args: {
    problem: document(422, {
      errors: Array.from({ length: 50 }, (_, index) =>
        index % 2
          ? { pointer: `/lines/${index >> 1}/currency`, allowed: ["EUR", "GBP", "USD"] }
          : { pointer: `/lines/${index >> 1}/unit_price`, detail: "Must be more than 0." },
      ),
    }),
  },
};

export const NoDetailAtAll: Story = { args: { problem: {} } };

export const MixedScripts: Story = {
  args: {
    problem: document(409, {
      title: "請求書を送信できませんでした",
      detail: "تم تعديل الفاتورة INV-2041 من قبل مستخدم آخر.",
      steps: [
        { label: "创建客户", status: "completed", id: "cus_4Q2m" },
        { label: "إرسال الفاتورة", status: "failed", detail: "Die Rechnung wurde geändert." },
      ],
    }),
  },
  tags: ["main"],
};

/** Markup stays text, and secrets are gone before the card sees them. */
export const HostileText: Story = {
  args: {
    problem: document(400, {
      title: "Use **bold** or [a link](https://example.com) in the note",
      detail: "The call to https://api.example.com/v1/notes?api_key=EXAMPLE0123456789 was turned down.",
    }),
  },
};

/** Older cards skip layout while they are off screen. */
export const SixtyCards: Story = {
  parameters: ownFile(longTranscript),
  render: () => <LongTranscript length={60} />,
  // Storybook can mount a story while it is still hidden, where scrolling does nothing.
  async play({ canvas }) {
    const list = await canvas.findByRole("region", { name: "Transcript" });
    list.scrollTo(0, list.scrollHeight);
  },
};
