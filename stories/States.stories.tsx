import type { Meta, StoryObj } from "@storybook/react-vite";
import { settle, toProblem } from "problem-ui/core";
import { RetryingRead } from "./examples/RetryingRead.js";
import retryingRead from "./examples/RetryingRead.tsx?raw";
import { type CardArgs, cardCode, cardStories, ownFile, renderCard } from "./support/cardStories.js";
import {
  changedInput,
  document,
  heldRepeat,
  missingAccess,
  ofKind,
  partialWork,
  unknownOutcome,
} from "./support/problems.js";
import { allBut, type HandlerName } from "./support/useSimulation.js";

/** What a card looks like as work is done, waited for, checked and resolved. The actions are simulated, and say so. */
const meta = {
  ...cardStories,
  title: "States",
  parameters: { docs: { source: cardCode() } },
} satisfies Meta<CardArgs>;
export default meta;

type Story = StoryObj<CardArgs>;

/** A story in which one handler is real, and its button has been pressed. */
function pressed(name: HandlerName, handler: () => Promise<unknown>, code: string): Story {
  return {
    render: (args) => renderCard(args, { [name]: handler }),
    play: ({ canvasElement }) => canvasElement.querySelector<HTMLElement>(`[data-action="${name}"]`)?.click(),
    parameters: { docs: { source: cardCode({ written: { [name]: code } }), story: { autoplay: true } } },
  };
}

/** Two records exist, so the card offers to do the rest and never the whole request. */
export const PartialWork: Story = { args: { problem: partialWork }, tags: ["main"] };

/** A write that timed out may have landed. Nothing is sent again until that is settled. */
export const UnknownOutcome: Story = { args: { problem: unknownOutcome }, tags: ["main"] };

/** With no `check_status` handler, the card asks the person. */
export const AskingThePerson: Story = {
  args: { problem: unknownOutcome, handlers: allBut("check_status") },
  tags: ["main"],
};

export const AskingForTheId: Story = {
  args: {
    problem: document(504, {
      steps: [
        { label: "Create customer", status: "completed", id: "cus_4Q2m" },
        { label: "Create invoice", status: "unknown" },
        { label: "Send invoice", status: "not_started" },
      ],
    }),
    handlers: allBut("check_status"),
  },
};

/** A step went through, but its answer was cut off. Nothing more is sent until its ID is known. */
export const AskingOnlyForTheId: Story = {
  args: {
    problem: ofKind("busy", {
      outcome: "partial",
      missingId: 0,
      steps: [
        { label: "Create customer", status: "completed" },
        { label: "Send invoice", status: "not_started" },
      ],
    }),
    handlers: allBut("check_status"),
  },
};

/** A write that nobody can confirm can be left so. It then blocks nothing, and never shows a tick. */
export const LeftUnconfirmed: Story = {
  args: { problem: settle(toProblem(unknownOutcome, { operation: "Pay supplier" }), { status: "skipped" }) },
};

/** A changed input has met half-done work. Only the person knows whether it is the same work. */
export const ChangeOrSomethingNew: Story = { args: { problem: changedInput }, tags: ["main"] };

/** An equal write has just finished, so this one is held until the person asks for it. */
export const DoItAgain: Story = { args: { problem: heldRepeat } };

/** The model called again while an equal call still stood. */
export const NotSent: Story = {
  args: {
    problem: ofKind("busy", { operation: "Send invoice", notSent: { reason: "waiting" } }),
    state: "past",
  },
};

/** A tool returned an error in its own words, so the card claims nothing about side effects. */
export const AToolsOwnAnswer: Story = {
  args: {
    problem: ofKind("unexpected", {
      tool: "editFile",
      detail: "The text to replace is not in the file.",
      outcome: "unknown",
      selfAnswered: true,
    }),
  },
};

export const WentThrough: Story = {
  args: { problem: settle(toProblem(unknownOutcome), { status: "completed", id: "pay_5531" }) },
};
export const DidNotGoThrough: Story = {
  args: { problem: settle(toProblem(unknownOutcome), { status: "not_started" }) },
};

/** Once the cause is dealt with, what the source said is history. */
export const CauseFixed: Story = { args: { problem: settle(toProblem(missingAccess), { status: "fixed" }) } };

export const WaitWithDelay: Story = { args: { problem: document(429, { retry_after: 300 }) } };
export const WaitWithoutDelay: Story = {
  args: { problem: document(429, { detail: "Too many invoices this minute." }) },
};

/** Past an hour, a date, time and zone replace the countdown. */
export const LongWait: Story = { args: { problem: document(429, { retry_after: 90_000 }) } };

/** With no known reset, a higher limit is the only way on today. In a chat, skipping the tool leads instead. */
export const DailyLimit: Story = { args: { problem: ofKind("rate_limited", { dailyCap: true }) } };

/** A real query, whose API is down and asks for 20 seconds. Stopping it leaves the next attempt to the person. */
export const RetryingByItself: Story = {
  render: () => <RetryingRead />,
  parameters: ownFile(retryingRead),
  play: async ({ canvas }) => void (await canvas.findByRole("timer")),
};

/** An outage ends by itself, so trying again still leads. */
export const AttemptsSpent: Story = {
  args: { problem: ofKind("unavailable", { readOnly: true, attempts: 3, reference: "req_03e1" }) },
};

/** The card watches the connection. Switch it off in the browser's developer tools, and the words change. */
export const AfterBeingOffline: Story = { args: { problem: ofKind("network", { code: "client_offline" }) } };

/** An action with no handler is a sentence of advice, never a dead button. */
export const NoHandlers: Story = {
  args: { problem: missingAccess, handlers: [] },
  tags: ["main"],
};

/** Links from a payload always show where they lead. */
export const Links: Story = {
  args: {
    problem: ofKind("out_of_credit", {
      outcome: "partial",
      actions: [{ kind: "fix_account", href: "https://billing.example.com/top-up" }],
      steps: [
        {
          label: "Create invoice",
          status: "completed",
          id: "inv_2041",
          href: "https://books.example.com/inv_2041",
        },
        { label: "Send invoice", status: "failed" },
      ],
    }),
    handlers: [],
  },
};

export const ActionRunning: Story = {
  ...pressed("retry", () => new Promise(() => {}), "() => new Promise(() => {})"),
  args: { problem: ofKind("busy") },
};

const MAILBOX_FULL = "The administrator’s mailbox is full.";

export const ActionFailed: Story = {
  ...pressed(
    "request_access",
    () => Promise.reject(new Error(MAILBOX_FULL)),
    `() => Promise.reject(new Error("${MAILBOX_FULL}"))`,
  ),
  args: { problem: missingAccess },
};

export const WhileTheReplyStreams: Story = { args: { problem: missingAccess, state: "blocked" } };
export const InAnOldTurn: Story = { args: { problem: partialWork, state: "past" } };
export const Resolved: Story = { args: { problem: partialWork, state: "resolved" }, tags: ["main"] };

export const Banner: Story = {
  args: { problem: ofKind("network", { readOnly: true }), variant: "banner" },
  globals: { width: "960px" },
  tags: ["main"],
};

export const BannerWithWork: Story = {
  args: { problem: partialWork, variant: "banner" },
  globals: { width: "960px" },
};
