import type { Meta, StoryObj } from "@storybook/react-vite";
import { DefaultChatTransport } from "ai";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { INVOICE_PLAN } from "../examples/chat/invoicing/InvoicingClient.js";
import { AssistantThread } from "../examples/chat/page/AssistantThread.js";
import { SCENARIOS } from "../examples/chat/scenarios.js";
import { scriptedModel } from "../examples/chat/server/scriptedModel.js";
import { createTools } from "../examples/chat/server/tools.js";
import { createClient } from "./support/createClient.js";
import { Records } from "./support/Records.js";

const STORAGE_KEY = "story";
const scenario = SCENARIOS.partial;

/** assistant-ui's real runtime. The guarded route, a scripted model and the API all run inside the page. */
const meta = { title: "assistant-ui", tags: ["!autodocs"] } satisfies Meta;
export default meta;

export const PartialWork: StoryObj = {
  async loaders() {
    localStorage.removeItem(STORAGE_KEY);
    const chatId = crypto.randomUUID();
    const api = await createClient(scenario.faults);
    const tools = createTools(api);
    const route: typeof fetch = async (_, request) =>
      guardedResponse({
        chatId,
        model: scriptedModel(scenario),
        messages: JSON.parse(request?.body as string).messages,
        tools,
        effects: { sendInvoice: { effect: "write", plan: INVOICE_PLAN } },
        onError() {},
      });
    return { api, transport: new DefaultChatTransport({ fetch: route }) };
  },
  render: (_, { loaded }) => (
    <>
      <AssistantThread transport={loaded.transport} storageKey={STORAGE_KEY} suggestion={scenario.prompt} />
      <Records api={loaded.api} />
    </>
  ),
  async play({ canvas, userEvent }) {
    await userEvent.click(await canvas.findByRole("button", { name: scenario.prompt }));
    await canvas.findByText(/cus_2041, inv_2042\.$/, {}, { timeout: 10_000 });
    await canvas.findByRole("button", { name: "Send" }, { timeout: 10_000 });
    await canvas.findByText("Records in the API: 2");
  },
};
