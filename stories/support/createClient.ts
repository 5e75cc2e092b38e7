import { createInvoicingApi } from "../../examples/chat/invoicing/createInvoicingApi.js";
import type { Fault } from "../../examples/chat/invoicing/faults.js";
import { InvoicingClient } from "../../examples/chat/invoicing/InvoicingClient.js";

/** The example's API, run inside the page. It stops answering when a request is aborted, as a socket would. */
export async function createClient(faults: Fault[] = []): Promise<InvoicingClient> {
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
