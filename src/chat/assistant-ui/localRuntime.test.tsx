// @vitest-environment happy-dom
import {
  AssistantRuntimeProvider,
  MessagePrimitive,
  ThreadPrimitive,
  useLocalRuntime,
} from "@assistant-ui/react";
import { cleanup, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { ProblemMessageError, ThreadProblems, withProblemCard } from "./index.js";

// The AI SDK runtime is played in a browser, in e2e. This covers the runtimes that are not.
afterEach(cleanup);

const Fallback = withProblemCard(({ toolName }) => <p>✓ {toolName}</p>);
const Message = () => (
  <MessagePrimitive.Root>
    <MessagePrimitive.Parts components={{ tools: { Fallback } }} />
    <ProblemMessageError />
  </MessagePrimitive.Root>
);

function Thread({ run }) {
  return (
    <AssistantRuntimeProvider runtime={useLocalRuntime({ run })}>
      <ThreadProblems effects={{ create: "write", mail: "write" }}>
        <ThreadPrimitive.Messages components={{ Message }} />
        <ThreadPrimitive.Suggestion prompt="Invoice Acme" send>
          Ask
        </ThreadPrimitive.Suggestion>
      </ThreadProblems>
    </AssistantRuntimeProvider>
  );
}

function start(run) {
  render(<Thread run={run} />);
  fireEvent.click(screen.getByText("Ask"));
}

const toolCall = (toolName, more) => ({
  type: "tool-call",
  toolCallId: toolName,
  toolName,
  args: {},
  argsText: "{}",
  ...more,
});
const done = { content: [{ type: "text", text: "Done." }] };

async function press(name) {
  await waitFor(() => expect(screen.getByRole("button", { name }).getAttribute("aria-disabled")).toBeNull());
  fireEvent.click(screen.getByRole("button", { name }));
  await screen.findByText("Done.");
}

test("a failed tool has a card and no tick, and its resume keeps the finished write", async () => {
  const content = [
    toolCall("create", { result: { id: "cus_1" } }),
    toolCall("mail", { result: { status: 429 }, isError: true }),
  ];
  const run = vi.fn().mockResolvedValueOnce({ content }).mockResolvedValue(done);
  start(run);
  await screen.findByText("cus_1");
  expect(screen.getAllByText(/✓/).map(({ textContent }) => textContent)).toEqual(["✓ create"]);

  await press("Continue with the rest");
  expect(run.mock.lastCall[0].messages).toMatchObject([
    { role: "user" },
    { content: [{ result: { id: "cus_1" } }, { isError: true }] },
    { metadata: { custom: { problem: { toolCallId: "mail", action: "resume" } } } },
  ]);
});

test("a reply that failed before any tool is asked for again", async () => {
  const run = vi
    .fn()
    .mockResolvedValueOnce({ status: { type: "incomplete", reason: "error", error: { status: 429 } } })
    .mockResolvedValue(done);
  start(run);
  await screen.findByText("The request limit was reached");
  await press("Try again");
  expect(run.mock.lastCall[0].messages).toHaveLength(1);
});

test("of two calls with one ID, the one that failed has the card", async () => {
  const content = [
    toolCall("create", { toolCallId: "call_0", result: { id: "cus_1" } }),
    toolCall("mail", { toolCallId: "call_0", result: { status: 429 }, isError: true }),
  ];
  start(async () => ({ content }));
  await screen.findByText("cus_1");
  expect(screen.getAllByText(/✓/).map(({ textContent }) => textContent)).toEqual(["✓ create"]);
});
