import type { Meta, StoryObj } from "@storybook/react-vite";
import { ProblemCard } from "problem-ui";
import { settle, toProblem } from "problem-ui/core";
import { Interactive } from "./support/Interactive.js";
import {
  changedInput,
  document,
  heldRepeat,
  missingAccess,
  ofKind,
  partialWork,
  unknownOutcome,
} from "./support/problems.js";

/** What a card looks like as work is done, waited for, checked and resolved. Every action runs. */
const meta = {
  title: "States",
  component: ProblemCard,
  render: (args) => <Interactive {...args} />,
  argTypes: {
    problem: { control: "object" },
    variant: { control: "inline-radio", options: ["card", "banner"] },
    state: { control: "inline-radio", options: ["open", "blocked", "past", "resolved"] },
  },
} satisfies Meta<typeof ProblemCard>;
export default meta;

type Story = StoryObj<typeof meta>;

const press =
  (name: string): Story["play"] =>
  async ({ canvasElement, userEvent }) => {
    await userEvent.click(canvasElement.querySelector(`[data-action="${name}"]`) as Element);
  };

/** Two records exist, so the card offers to do the rest and never the whole request. */
export const PartialWork: Story = { args: { problem: partialWork }, tags: ["main"] };

/** A write that timed out may have landed. Nothing is sent again until that is settled. */
export const UnknownOutcome: Story = { args: { problem: unknownOutcome }, tags: ["main"] };

/** With no `check_status` handler, the card asks the person. */
export const AskingThePerson: Story = {
  args: { problem: unknownOutcome, handlers: { check_status: undefined } },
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
    handlers: { check_status: undefined },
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
    handlers: { check_status: undefined },
  },
};

/** A write that nobody can confirm can be left so. It then blocks nothing, and never shows a tick. */
export const LeftUnconfirmed: Story = {
  args: { problem: unknownOutcome, handlers: { check_status: undefined } },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole("button", { name: "Leave it unconfirmed" }));
    await canvas.findByText("Left unconfirmed");
  },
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
export const CauseFixed: Story = { args: { problem: settle(toProblem(missingAccess), { status: "fixed" }) } };

export const WaitWithDelay: Story = { args: { problem: document(429, { retry_after: 300 }) } };
export const WaitWithoutDelay: Story = {
  args: { problem: document(429, { detail: "Too many invoices this minute." }) },
};

/** Past an hour, a date, time and zone replace the countdown. */
export const LongWait: Story = { args: { problem: document(429, { retry_after: 90_000 }) } };
export const DailyLimit: Story = { args: { problem: ofKind("rate_limited", { dailyCap: true }) } };

export const RetryingByItself: Story = {
  args: {
    problem: ofKind("unavailable", {
      readOnly: true,
      retryAt: new Date(Date.now() + 20_000).toISOString(),
      attempts: 1,
      autoRetry: { state: "waiting", maxAttempts: 3 },
    }),
  },
};

/** After three attempts, trying again no longer leads. */
export const AttemptsSpent: Story = {
  args: { problem: ofKind("unavailable", { readOnly: true, attempts: 3, reference: "req_03e1" }) },
};

/** An action with no handler is a sentence of advice, never a dead button. */
export const NoHandlers: Story = {
  args: { problem: missingAccess },
  render: (args) => <ProblemCard {...args} />,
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
  },
  render: (args) => <ProblemCard {...args} />,
};

export const ActionRunning: Story = {
  args: { problem: ofKind("busy"), handlers: { retry: () => new Promise(() => {}) } },
  play: press("retry"),
};

export const ActionFailed: Story = {
  args: {
    problem: missingAccess,
    handlers: { request_access: () => Promise.reject(new Error("The administrator’s mailbox is full.")) },
  },
  play: press("request_access"),
};

export const WhileTheReplyStreams: Story = { args: { problem: missingAccess, state: "blocked" } };
export const InAnOldTurn: Story = { args: { problem: partialWork, state: "past" } };
export const Resolved: Story = { args: { problem: partialWork, state: "resolved" }, tags: ["main"] };

export const Banner: Story = {
  args: { problem: ofKind("network", { code: "client_offline", readOnly: true }), variant: "banner" },
  globals: { width: "960px" },
  tags: ["main"],
};

export const BannerWithWork: Story = {
  args: { problem: partialWork, variant: "banner" },
  globals: { width: "960px" },
};
