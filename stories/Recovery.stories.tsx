import type { Meta, StoryObj } from "@storybook/react-vite";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { FLOWS, type Flow, type FlowId } from "../examples/chat/forms/flows.js";
import { createInvoicingApi } from "../examples/chat/invoicing/createInvoicingApi.js";
import { InvoicingClient } from "../examples/chat/invoicing/InvoicingClient.js";

const STORAGE_KEY = "story";

/** The example's API, run inside the page. It stops answering when a request is aborted, as a socket would. */
async function createClient({ faults = [] }: Flow): Promise<InvoicingClient> {
  const api = createInvoicingApi();
  const client = new InvoicingClient("https://invoicing.example.com/story", (request) => {
    const aborted = new Promise<never>((_, reject) => {
      request.signal.addEventListener("abort", () => reject(request.signal.reason));
    });
    return Promise.race([api(request), aborted]);
  });
  await client.setFaults(faults);
  return client;
}

function LiveFlow({ flow, api }: { flow: Flow; api: InvoicingClient }): ReactElement {
  const [queryClient] = useState(() => new QueryClient());
  const [mounts, setMounts] = useState(0);
  const { Form, props } = flow;
  return (
    <QueryClientProvider client={queryClient}>
      <Form key={mounts} api={api} storageKey={STORAGE_KEY} {...props} />
      <div className="flow">
        <p>
          <button type="button" onClick={() => setMounts(mounts + 1)}>
            Remount, as a reload would
          </button>
        </p>
      </div>
    </QueryClientProvider>
  );
}

/** The hooks against an API that counts its side effects. Each story makes the first request; the rest is yours. */
const meta = { title: "Recovery", tags: ["!autodocs"] } satisfies Meta;
export default meta;

function story(id: FlowId, ...presses: string[]): StoryObj {
  const flow: Flow = FLOWS[id];
  return {
    loaders: async () => {
      localStorage.removeItem(STORAGE_KEY);
      return { api: await createClient(flow) };
    },
    render: (_, { loaded }) => <LiveFlow flow={flow} api={loaded.api} />,
    async play({ canvas, userEvent }) {
      for (const name of presses) {
        await userEvent.click(await canvas.findByRole("button", { name }));
        // Long enough for the quick steps, so that Stop meets the slow one.
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
      await canvas.findByRole("heading", {}, { timeout: 5000 });
    },
  };
}

const PAY = "Record payment for INV-1007";

export const ResumeAfterStepThree = story("resume", "Send invoice");
export const CorrectAField = story("correct", "Send invoice");
export const GainAccess = story("permission", "Send invoice");
export const StopInMidWrite = story("slow", "Send invoice", "Stop");
export const CheckAfterATimeout = story("check", PAY);
export const AskAfterATimeout = story("ask", PAY);
export const SignInAgain = story("signIn", PAY);
export const RetryARead = story("retries");
