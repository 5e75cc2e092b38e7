import type { Meta, StoryObj } from "@storybook/react-vite";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { FLOWS, type Flow } from "../examples/chat/forms/flows.js";
import type { InvoicingClient } from "../examples/chat/invoicing/InvoicingClient.js";
import { createClient } from "./support/createClient.js";
import { Records } from "./support/Records.js";

const STORAGE_KEY = "story";

function LiveFlow({ flow, api }: { flow: Flow; api: InvoicingClient }): ReactElement {
  const [queryClient] = useState(() => new QueryClient());
  const [mounts, setMounts] = useState(0);
  const { Form, props } = flow;
  return (
    <QueryClientProvider client={queryClient}>
      <Form key={mounts} api={api} storageKey={STORAGE_KEY} {...props} />
      <Records api={api} />
      <button type="button" onClick={() => setMounts(mounts + 1)}>
        Remount, as a reload would
      </button>
    </QueryClientProvider>
  );
}

/** The hooks against an API that counts its side effects. Each story makes the first request; the rest is yours. */
const meta = { title: "Recovery", tags: ["!autodocs"] } satisfies Meta;
export default meta;

/** `records` is how many the API holds once the presses have played out. */
function story(flow: Flow, records: number, ...presses: string[]): StoryObj {
  return {
    loaders: async () => {
      localStorage.removeItem(STORAGE_KEY);
      return { api: await createClient(flow.faults) };
    },
    render: (_, { loaded }) => <LiveFlow flow={flow} api={loaded.api} />,
    async play({ canvas, userEvent }) {
      for (const name of presses) {
        await userEvent.click(await canvas.findByRole("button", { name }));
        // Long enough for the quick steps, so that Stop meets the slow one.
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
      await canvas.findByRole("heading", {}, { timeout: 5000 });
      await canvas.findByText(`Records in the API: ${records}`);
    },
  };
}

const PAY = "Record payment for INV-1007";

export const ResumeAfterStepThree = story(FLOWS.resume, 2, "Send invoice");
export const CorrectAField = story(FLOWS.correct, 1, "Send invoice");
export const GainAccess = story(FLOWS.permission, 2, "Send invoice");
export const StopInMidWrite = story(FLOWS.slow, 2, "Send invoice", "Stop");
export const CheckAfterATimeout = story(FLOWS.check, 1, PAY);
export const AskAfterATimeout = story(FLOWS.ask, 1, PAY);
export const SignInAgain = story(FLOWS.signIn, 0, PAY);
export const RetryARead = story(
  {
    ...FLOWS.retries,
    faults: [{ route: "GET /invoices", kind: "unavailable", seconds: 25, times: 3 }],
  },
  0,
);
