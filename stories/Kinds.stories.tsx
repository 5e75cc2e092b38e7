import type { Meta, StoryObj } from "@storybook/react-vite";
import { type CardArgs, cardCode, cardStories } from "./support/cardStories.js";
import { badFields, missingAccess, ofKind } from "./support/problems.js";

/** One card for each kind of problem. Where the source gave no title, the card uses its own words. */
const meta = {
  ...cardStories,
  title: "Kinds",
  parameters: { docs: { source: cardCode() } },
} satisfies Meta<CardArgs>;
export default meta;

type Story = StoryObj<CardArgs>;
const story = (...[kind, members]: Parameters<typeof ofKind>): Story => ({
  args: { problem: ofKind(kind, members) },
});

export const InvalidInput: Story = { args: { problem: badFields }, tags: ["main"] };
export const TooLarge = story("too_large", { detail: "The attachment is 31 MB, and the limit is 25 MB." });
export const MalformedCall = story("malformed_call", {
  detail: "No tool is named send_fax.",
  tool: "send_fax",
});
export const NotFound = story("not_found", { detail: "No invoice has the number INV-2291.", readOnly: true });
export const Unsupported = story("unsupported", { detail: "This page needs JavaScript.", readOnly: true });
export const Conflict = story("conflict", {
  detail: "Someone else edited this invoice after it was loaded.",
});
export const Prerequisite = story("prerequisite", {
  detail: "An order cannot ship before it is paid.",
  prerequisite: { tool: "recordPayment" },
  tool: "shipOrder",
});
export const Unauthenticated = story("unauthenticated", { detail: "Your session ended." });
export const Forbidden: Story = { args: { problem: missingAccess }, tags: ["main"] };
export const Restricted = story("restricted", {
  detail: "The site does not allow automated visits.",
  readOnly: true,
});
export const BadCredentials = story("bad_credentials", { reference: "req_c410" });
export const OutOfCredit = story("out_of_credit", { code: "insufficient_quota" });
export const NeedsDecision = story("needs_decision", {
  detail: "Two customers are named Acme. Which one should get the invoice?",
  choices: [
    { value: "cus_11", label: "Acme Ltd, Leeds" },
    { value: "cus_27", label: "Acme GmbH, Bonn" },
  ],
});
export const RateLimited = story("rate_limited");
export const Busy = story("busy", { detail: "The ledger is locked while the month is closed." });
export const Unavailable = story("unavailable", { readOnly: true });
export const Timeout = story("timeout", { readOnly: true });
export const Network = story("network", { readOnly: true });
export const Unexpected = story("unexpected", {
  reference: "err_5d02ab",
  operation: "Export ledger",
  readOnly: true,
});
